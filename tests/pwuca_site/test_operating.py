"""What an operator meets: probes, metrics, stopping, and set-ups that cannot work."""

import asyncio
import json
import socket as sockets
from contextlib import closing, suppress
from importlib.metadata import version

import psutil
import pytest
import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from benchmarks.speed.crowds import queries_for_each
from pwuca_core.sockets.bounds import MAX_FOR_A_PERSON
from tests.support.clients import Client, start_game, submission
from tests.support.processes import free_port, wait_until
from tests.support.server import pwuca, refusal
from tests.support.services import Redis
from tests.support.stand_in import NOT_FOUND, StandIn, reply
from tests.support.whole_games import play_on


def test_probes_answer_under_any_name_and_metrics_need_the_token(server):
    def get(path, **headers):
        return requests.get(server.url + path, headers={"Host": "10.1.2.3", **headers}, timeout=30)

    wait_until(lambda: get("/readyz").json() == {"database": True, "layer": True, "timers": True})
    assert get("/healthz").ok
    assert {get("/metrics", **h).status_code for h in ({}, {"Authorization": "Bearer é"})} == {401}

    clients = [Client(server), Client(server)]
    game, before = start_game(clients), server.metrics()
    with clients[0].socket(f"/ws/games/{game}") as socket:
        play_on(clients, game, 3)
        socket.next("snapshot", version=3)
        now = server.metrics()
    assert now["pwuca_moves_total", "pwuca"] >= before.get(("pwuca_moves_total", "pwuca"), 0) + 3
    assert now["pwuca_sockets", "GameSocket"] >= 1 and now["pwuca_ready", "database"] == 1
    assert game not in repr(now) and clients[0].name not in repr(now)


def test_without_a_token_there_are_no_metrics_and_without_timers_no_readiness(client, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()["timers"]) == (503, False)


def test_sigterm_finishes_the_move_under_way_and_leaves_nothing_behind(own_server):
    with closing(StandIn()) as dictionary:
        dictionary.otherwise = dictionary.held(reply(404, NOT_FOUND))
        server = own_server(PWUCA_DICTIONARY_URL=dictionary.url)
        clients = [Client(server), Client(server)]
        code = clients[0].post("/lobbies", {"game": "pwuca"})["code"]
        clients[0].post(f"/lobbies/{code}/bots", {"level": 1})
        with_bot = clients[0].post(f"/lobbies/{code}/start")["game_id"]
        wait_until(lambda: clients[0].get(f"/games/{with_bot}")["waiting_on"] == [0], 90)
        clients[0].act(with_bot, "letter", letter="s")
        workers = wait_until(psutil.Process(server.process.pid).children)

        game = start_game(clients, options={"dictionary": "api"})
        mover = clients[play_on(clients, game, 3)["waiting_on"][0]]
        with mover.socket(f"/ws/games/{game}") as socket:
            socket.send(submission(3, "letter", letter="q"))
            wait_until(lambda: dictionary.asked)
            server.process.terminate()
            assert socket.next("ack")["version"] == 4
            with pytest.raises(ConnectionClosed) as closed:
                socket.next("never")
        assert closed.value.rcvd.code == 4503
        assert server.process.wait(60) == 0
    wait_until(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    assert "Traceback" not in server.log
    assert server.run(f"""
        from games.models import Move
        from pwuca_site.models import Process
        stored = Move.objects.filter(game={game!r})
        timeouts = Move.objects.filter(action__type="timeout")
        result = stored.count(), Process.objects.count(), timeouts.count()
    """) == [4, 0, 0]


def test_a_second_server_is_refused_unless_the_two_fit(own_server):
    redis = Redis().start()
    try:
        first = own_server(REDIS_URL=redis.url)
        for settings, cause in [
            ({"REDIS_URL": ""}, "Several servers need Redis"),
            ({"PWUCA_REDIS_PREFIX": "other"}, "one PWUCA_REDIS_PREFIX"),
            ({"PWUCA_SECRET_KEY": "another" * 8}, "secret key differs"),
        ]:
            line = refusal(first.command("serve", "--port", free_port(), **settings))
            assert cause in line and f":{first.port}" in line
        first.kill()
        # One that was killed a moment ago is in nobody's way.
        first.env["REDIS_URL"], first.port = "", free_port()
        first.url = f"http://127.0.0.1:{first.port}"
        first.start()
    finally:
        redis.stop()


@pytest.mark.own_services
@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:PORT", "Cannot use Redis"),
        ("REDIS_URL", "127.0.0.1", "REDIS_URL must start with"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:PORT/x", "Connection refused"),
        ("PWUCA_PROXIES", "yes", "PWUCA_PROXIES must be a whole number"),
    ],
)
def test_a_setting_that_cannot_work_gets_one_line(name, value, cause):
    setting = {name: value.replace("PORT", str(free_port()))}
    line = refusal(pwuca("serve", "--port", free_port(), **setting))
    assert cause in line and "hunter2" not in line


def test_one_who_stops_reading_is_dropped_and_the_table_plays_on(server):
    clients = [Client(server), Client(server)]
    game, dropped = start_game(clients), ("pwuca_sockets_dropped_total", "not_reading")
    deaf = clients[0].socket(f"/ws/games/{game}")
    deaf.next("snapshot")
    deaf.ws.socket.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    # Each refusal repeats the key. Sent raw: a failed `send` would wait for the paused reader.
    frame = Frame(Opcode.TEXT, json.dumps({"key": "k" * 15_000}).encode()).serialize(mask=True)
    with deaf, deaf.ws.recv_flow_control, suppress(OSError):
        for _ in range(300):
            deaf.ws.socket.sendall(frame * 10)
            if server.metrics().get(dropped):
                break
    assert server.metrics()[dropped] == 1
    assert play_on(clients, game, 1)["version"] == 1


def test_messages_of_every_size_arrive_whole_and_in_order_after_a_pause(server):
    client, sizes = Client(server), [1, 10, 20, 30, 1000, 12_000] * 8
    with client.socket("/ws/lobbies") as socket:
        socket.ws.socket.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 65_536)
        with socket.ws.recv_flow_control:
            for size in sizes:
                # The answer escapes each of these as six bytes, so the last is over 64 KB.
                socket.send(json.dumps({"key": "é" * size}, ensure_ascii=False))
        assert [len(socket.next("error")["key"]) for _ in sizes] == sizes


def test_spectators_cost_no_queries_and_one_person_cannot_take_every_socket(own_server):
    server = own_server(PWUCA_RATE_LIMITS="true")
    alone, watched = (
        asyncio.run(queries_for_each(server, count, ["play", "take_stock"])) for count in (0, 200)
    )
    assert watched["play"] == alone["play"]
    # A heartbeat that a move overtakes loads the game: two more queries, watched or not.
    assert watched["take_stock"] <= alone["take_stock"] + 2
    assert set(watched) <= {"play", "take_stock", "lapsed"}

    greedy = Client(server)
    held = [greedy.socket("/ws/lobbies") for _ in range(MAX_FOR_A_PERSON)]
    with pytest.raises(InvalidStatus):
        greedy.socket("/ws/lobbies")
    for socket in held:
        socket.ws.close()
    wait_until(lambda: server.metrics()["pwuca_sockets", "LobbyListSocket"] == 0)
    with greedy.socket("/ws/lobbies") as socket:
        assert socket.next("changed")


def test_the_command_names_its_own_release():
    assert pwuca("--version").stdout == f"PWUCA {version('pwuca')}\n"
