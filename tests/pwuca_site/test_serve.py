import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Client, start_game
from tests.support.processes import wait_until
from tests.support.server import ROOT, Server, pwuca
from tests.support.services import Redis
from tests.support.signing_up import sign_up, sign_up_form


def status_of(url):
    try:
        return requests.get(url, timeout=30).status_code
    except requests.ConnectionError:
        return None


def test_serve_says_where_it_is_and_serves_hashed_files_with_debug_off(server):
    assert f"{server.url}/" in server.log and "createsuperuser" in server.log
    page = requests.get(f"{server.url}/no-such-page", timeout=30)
    assert page.status_code == 404 and "Lost in the mist" in page.text
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy
    script = requests.get(
        server.url + re.search(r"/static/site/site\.\w{12}\.js", page.text)[0], timeout=30
    )
    assert "immutable" in script.headers["Cache-Control"]
    assert re.search(r'from "\./dom\.\w{12}\.js"', script.text)
    wait_until(lambda: status_of(f"{server.url}/readyz") == 200)


def test_an_oversized_body_is_refused_with_or_without_a_length(server):
    url, megabyte = f"{server.url}/api/v1/lobbies", b"x" * 2**20
    answer = requests.post(url, megabyte * 13, timeout=60)
    assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too_large")
    with pytest.raises(requests.ConnectionError):
        requests.post(url, iter([megabyte] * 14), timeout=60)


def test_the_schema_describes_the_api(server):
    paths = requests.get(f"{server.url}/api/v1/openapi.json", timeout=30).json()["paths"]
    assert "requestBody" in paths["/api/v1/games/{game_id}/actions"]["post"]


def test_a_taken_port_or_an_unwritable_folder_gets_one_line(server, tmp_path):
    (tmp_path / "file").touch()
    for result, cause in [
        (pwuca("serve", "--port", str(server.port)), f"Port {server.port} is taken"),
        (
            pwuca("serve", PWUCA_DATA_DIR=str(tmp_path / "file" / "data")),
            "Cannot write to the data folder",
        ),
    ]:
        [line] = (result.stdout + result.stderr).splitlines()
        assert result.returncode == 1 and cause in line


def test_the_deploy_check_is_clean_in_the_production_setting():
    result = pwuca(
        "check",
        "--deploy",
        "--fail-level",
        "WARNING",
        PWUCA_URL="https://games.example",
        PWUCA_PROXIES="1",
    )
    assert result.returncode == 0, result.stderr
    assert "no issues (0 silenced)" in result.stdout


def test_runserver_serves_pages_and_sockets_for_development(tmp_path):
    dev = Server(tmp_path)
    try:
        assert pwuca("migrate", **dev.env).returncode == 0
        command = [sys.executable, "manage.py", "runserver", "--noreload", str(dev.port)]
        dev.process = subprocess.Popen(command, cwd=ROOT, env=dev.env, stdout=subprocess.DEVNULL)
        wait_until(lambda: status_of(dev.url) == 200, 90)
        assert status_of(f"{dev.url}/static/site/site.js") == 200
        clients = [Client(dev), Client(dev)]
        with clients[0].socket(f"/ws/games/{start_game(clients)}") as socket:
            assert socket.next("snapshot")["version"] == 0
    finally:
        dev.close()


def test_two_processes_share_tables_and_limits_and_outlive_a_redis_restart(own_server):
    redis = Redis().start()
    try:
        one = own_server(REDIS_URL=redis.url, PWUCA_RATE_LIMITS="true")
        other = own_server(beside=one, PWUCA_RATE_LIMITS="true")
        form = sign_up_form(one)
        with ThreadPoolExecutor() as pool:
            assert len(set(pool.map(lambda each: sign_up(each, *form), [one, other]))) == 1
        clients = [Client(one), Client(one)]
        game = start_game(clients)
        movers = [clients[seat] for seat in clients[0].get(f"/games/{game}")["view"]["order"]]
        watcher = Client(one)
        watcher.server, watcher.headers = other, clients[0].headers

        def play_and_see(version):
            movers[(version - 1) % 2].act(game, "letter", letter="q")
            assert socket.next("snapshot", version=version)

        socket, listing = watcher.socket(f"/ws/games/{game}"), watcher.socket("/ws/lobbies")
        with socket, listing:
            for version in range(1, 4):
                play_and_see(version)
            redis.stop()
            play_and_see(4)
            redis.start()
            play_and_see(5)
            # /readyz forgives so short an outage, so ask Redis who has come back.
            wait_until(lambda: redis.is_heard(f"*game.{game}") and redis.is_heard("*_lobbies"))

            # A burst that is stored nowhere, so no heartbeat can make up for a dropped push.
            one.run("""
                from pwuca_core.sockets.hub import publish
                for number in range(300):
                    publish("lobbies", {"type": "burst", "number": number})
            """)
            assert [listing.next("burst")["number"] for _ in range(300)] == list(range(300))

        # Spent by a third process, and for two windows in case one ends meanwhile.
        one.run(f"""
            import time
            from unittest import mock
            from accounts import limits
            from accounts.models import User
            user = User.objects.get(pk={watcher.id})
            for now in (time.time(), time.time() + 600):
                with mock.patch.object(limits, "time", mock.Mock(time=lambda: now)):
                    for _ in range(30):
                        limits.spend("lobby", user)
        """)
        watcher.headers = {"Authorization": f"Bearer {watcher.token}"}
        assert watcher.request("POST", "/lobbies", {"game": "pwuca"}).status_code == 429

        with clients[0].socket(f"/ws/games/{game}") as flooder, pytest.raises(ConnectionClosed):
            for _ in range(3000):
                flooder.send({"type": "ping"})
            flooder.next("never")
        assert clients[0].get(f"/games/{game}")["version"] == 5
    finally:
        redis.stop()
