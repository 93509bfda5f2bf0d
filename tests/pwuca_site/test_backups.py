import json
import resource
import sqlite3
import stat
import threading
from contextlib import closing, contextmanager

import pytest
import requests
from django.core.management import CommandError

from pwuca_site.database import restoring
from tests.support.clients import Client, start_game, submission
from tests.support.server import Server, refusal
from tests.support.services import Postgres
from tests.support.whole_games import play_on

EVERYTHING = """
    from django.apps import apps
    result = {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model.__name__ not in ("Process", "Pulse")
    }
"""
REPLAYS = "from benchmarks.drill.audit import replay_problems\nresult = replay_problems()"


def report(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@contextmanager
def playing(clients, game):
    """Moves go on throughout. Gives the statuses that they were answered with."""
    statuses, done = [], threading.Event()

    def play():
        # Ever slower, so that a slow command does not outlast the longest fragment.
        while not done.wait(0.1 * 1.2 ** len(statuses)):
            seen = clients[0].get(f"/games/{game}")
            sent = submission(seen["version"], "letter", letter="q")
            mover = clients[seen["waiting_on"][0]]
            statuses.append(mover.request("POST", f"/games/{game}/actions", sent).status_code)

    thread = threading.Thread(target=play)
    thread.start()
    try:
        yield statuses
    finally:
        done.set()
        thread.join()


def test_backup_and_restore_work_while_people_play(own_server, tmp_path):
    server = own_server()
    clients = [Client(server), Client(server)]
    quiet, busy = start_game(clients), start_game(clients)
    play_on(clients, quiet, 2)
    with playing(clients, busy) as statuses:
        saved = report(server.command("backup", "--json"))["file"]
    assert set(statuses) == {200}
    assert stat.S_IMODE((server.folder / saved).stat().st_mode) == 0o600

    play_on(clients, quiet, 3)
    latecomer = Client(server)
    with clients[0].socket(f"/ws/games/{quiet}") as socket:
        assert socket.next("snapshot")["version"] == 5
        with playing(clients, busy) as statuses:
            restored = report(server.command("restore", saved, "--json"))
        assert socket.next("closed")["error"]["code"] == "restored"
    assert 200 in statuses and set(statuses) <= {200, 409, 503}
    assert not restored["needs_restart"]
    assert latecomer.request("GET", "/games").status_code == 401
    assert play_on(clients, quiet, 1)["version"] == 3
    assert server.run(REPLAYS) == []
    with closing(sqlite3.connect(restored["set_aside"])) as before:
        query = "SELECT version FROM games_game WHERE id = ?"
        assert before.execute(query, [quiet]).fetchone() == (5,)

    (tmp_path / "cut").write_bytes((server.folder / saved).read_bytes()[:50_000])
    (tmp_path / "empty").touch()
    for name, cause in [("cut", "malformed"), ("empty", "no PWUCA tables"), ("none", "no file")]:
        assert cause in refusal(server.command("restore", tmp_path / name))
    assert "there already" in refusal(server.command("backup", saved))
    assert clients[0].get(f"/games/{quiet}")["version"] == 3


def test_a_backup_that_finds_no_room_is_not_called_broken(tmp_path):
    saved, (soft, hard) = tmp_path / "saved", resource.getrlimit(resource.RLIMIT_FSIZE)
    with closing(sqlite3.connect(saved)) as file:
        file.execute("CREATE TABLE big AS SELECT zeroblob(2000000)")
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, hard))
    try:
        with pytest.raises(CommandError, match=r"Cannot copy .*\(2.0 MB\) into .* MB free"):
            restoring._read(saved, tmp_path / "draft")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


@pytest.mark.own_services
def test_a_site_moves_from_sqlite_to_postgresql_with_every_row_and_sign_in(own_server):
    old = own_server(DATABASE_URL="")
    clients = [Client(old, "Búho"), Client(old)]
    finished, going = (start_game(clients, rated=True) for _ in range(2))
    play_on(clients, finished)
    play_on(clients, going, 3)
    old.run("""
        from tests.support.factories import make_list
        for _ in range(5):
            make_list(None, "búho")
    """)
    old.kill()
    saved = report(old.command("backup", "--json"))["file"]
    with closing(Postgres().start()) as postgres:
        new = Server(old.folder / "new", old, DATABASE_URL=postgres.url)
        with closing(new):
            assert report(new.command("restore", saved, "--json"))["needs_restart"]
            assert new.run(EVERYTHING) == old.run(EVERYTHING)
            new.start()
            cookies = {"sessionid": clients[0].session}
            assert requests.get(f"{new.url}/api/v1/games", cookies=cookies, timeout=30).ok
            for client in clients:
                client.server = new
            assert play_on(clients, going)["status"] == "finished"
            assert start_game([*clients, Client(new)])


@pytest.mark.own_services
def test_serve_saves_sqlite_before_it_migrates_and_refuses_a_newer_database(own_server):
    server = own_server(DATABASE_URL="")
    player, data = Client(server), server.folder / "data"
    server.kill()
    assert not (data / "backups").exists()
    assert server.command("migrate", "pwuca_site", "zero").returncode == 0
    server.start().kill()
    [saved] = (data / "backups").iterdir()
    assert str(saved) in server.log
    with closing(sqlite3.connect(saved)) as old:
        assert ("pwuca_site",) not in old.execute("SELECT app FROM django_migrations").fetchall()

    with closing(sqlite3.connect(data / "pwuca.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'games', '0999_later', '2030-01-01')"
        )
    assert "newer release" in refusal(server.command("serve", "--port", server.port))
    newer = report(server.command("restore", saved, "--json"))["set_aside"]
    assert "games.0999_later" in refusal(server.command("restore", newer))

    (data / "pwuca.sqlite3").write_bytes(b"What a failing disk left behind." * 100)
    report(server.command("restore", saved, "--json"))
    server.start()
    assert player.get("/games")["items"] == []
