"""The game socket and the API, on a real server."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest
import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.clients import Client, Socket, start_game, submission
from tests.support.processes import wait_until
from tests.support.stand_in import NOT_FOUND, reply


class Table:
    """`players` are in turn order."""

    def __init__(self, server, count=2, options=None, **setup):
        clients = [Client(server) for _ in range(count)]
        self.id = start_game(clients, options=options, **setup)
        self.path, self.actions = f"/ws/games/{self.id}", f"/games/{self.id}/actions"
        self.host = clients[0]
        self.order = self.now()["view"]["order"]
        self.players = [clients[seat] for seat in self.order]

    def now(self):
        return self.host.get(f"/games/{self.id}")

    def spell(self, letters):
        for index, letter in enumerate(letters):
            self.players[index % len(self.players)].act(self.id, "letter", letter=letter)


def at_once(table, *sends):
    with ThreadPoolExecutor(len(sends)) as pool:
        return list(pool.map(lambda send: send[0].request("POST", table.actions, send[1]), sends))


def test_a_move_is_acknowledged_and_pushed_to_everyone(server):
    table = Table(server)
    first, second = table.players
    with first.socket(table.path) as mover, second.cookie_socket(table.path) as rival:
        assert mover.next("snapshot")["my_seats"] == [table.order[0]]
        assert rival.next("snapshot")["waiting_on"] == [table.order[0]]
        sent = submission(0, "letter", letter="Q", side="left")
        mover.send(sent)
        assert mover.next("ack", "error") == {"type": "ack", "key": sent["key"], "version": 1}
        for socket in (mover, rival):
            assert socket.next("snapshot", version=1)["view"]["fragment"] == "q"


def test_a_mover_gets_the_ack_before_the_snapshot(server):
    table = Table(server)
    with table.players[0].socket(table.path) as one, table.players[1].socket(table.path) as other:
        for version, mover in enumerate([one, other] * 5):
            mover.next("snapshot", version=version)
            mover.send(submission(version, "letter", letter="q"))
            assert mover.next("ack", "snapshot", version=version + 1)["type"] == "ack"


def test_a_move_that_overtakes_an_action_is_shown_before_its_refusal(server):
    table = Table(server, 3)
    table.spell("zq")
    table.players[2].act(table.id, "challenge")
    server.api.released.clear()
    server.api.replies["zqlate"] = server.api.held(reply(404, NOT_FOUND))
    with table.players[1].socket(table.path) as defender:
        defender.next("snapshot")
        defender.send(submission(3, "defend", word="zqlate"))
        wait_until(lambda: "zqlate" in server.api.asked)
        table.players[2].post(table.actions, submission(3, "resign"))
        server.api.released.set()
        told = [defender.next("snapshot", "error", "ack") for _ in range(2)]
    assert (told[0]["version"], told[1]["error"]["code"]) == (4, "stale")


@pytest.mark.parametrize("judge", ["standard", "api"])
def test_ook_defended_with_look_stands_though_the_api_answers_404(server, judge):
    table = Table(server, options={"dictionary": judge})
    table.spell("ook")
    table.players[1].act(table.id, "challenge")
    view = table.players[0].act(table.id, "defend", word="LOOK")["view"]
    assert view["penalties"][table.order[1]] == "P"
    assert view["penalties"][table.order[0]] == ""
    assert view["last_round"]["verdict"]["api_unavailable"] == (judge == "api")


def test_of_actions_sent_at_once_on_one_version_exactly_one_applies(server):
    table = Table(server)
    sends = [(table.players[0], submission(0, "letter", letter=letter)) for letter in "abcdef"]
    answers = at_once(table, *sends)
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert {a.json()["error"]["code"] for a in answers if not a.ok} == {"stale"}
    assert table.now()["version"] == 1


def test_a_challenge_racing_the_next_letter_hits_the_right_player_or_is_stale(server):
    for _ in range(4):
        table = Table(server, 3)
        table.spell("x")
        _, second, third = table.players
        letter, challenge = at_once(
            table,
            (second, submission(1, "letter", letter="z")),
            (third, submission(1, "challenge")),
        )
        [refused] = [answer for answer in (letter, challenge) if not answer.ok]
        assert refused.json()["error"]["code"] == "stale"
        now = table.now()
        expected = ("x", [table.order[0]]) if challenge.ok else ("xz", [table.order[2]])
        assert (now["view"]["fragment"], now["waiting_on"]) == expected


def test_a_resent_action_applies_once(server):
    table = Table(server)
    first = table.players[0]
    sent = submission(0, "letter", letter="a")
    assert [answer.json()["version"] for answer in at_once(table, *[(first, sent)] * 6)] == [1] * 6
    table.players[1].act(table.id, "letter", letter="b")
    with first.socket(table.path) as socket:
        socket.send(sent)
        assert socket.next("ack", "error")["version"] == 2
        socket.send(sent | {"action": {"type": "challenge"}})
        assert socket.next("ack", "error")["error"]["code"] == "key_reused"
    assert table.now()["view"]["fragment"] == "ab"


def test_bad_messages_are_refused_and_the_game_goes_on(server):
    table = Table(server)
    letter = submission(0, "letter", letter="a")
    refusals = [
        ("{", "bad_json"),
        ("[]", "bad_json"),
        (b"\xff\x00", "bad_json"),
        ("[" * 5000, "bad_json"),
        (json.dumps(letter | {"key": "\0"}), "bad_json"),
        (json.dumps(letter | {"key": "\ud800"}), "bad_json"),
        ('{"key": "k", "version": NaN}', "bad_json"),
        ("{}", "bad_request"),
        (json.dumps(letter | {"version": "0"}), "bad_request"),
        (json.dumps(letter | {"version": 7}), "stale"),
        (json.dumps(letter | {"seat": table.order[1]}), "not_your_seat"),
        (json.dumps(submission(0, "letter", letter="ab")), "bad_action"),
        (json.dumps(submission(0, "timeout")), "bad_action"),
        (json.dumps(submission(0, ["warn"])), "bad_action"),
        (json.dumps(letter | {"padding": "x" * 20_000}), "too_large"),
    ]
    first = table.players[0]
    with first.socket(table.path) as socket:
        for text, code in refusals:
            socket.send(text)
            assert socket.next("ack", "error")["error"]["code"] == code, text[:60]
            url = f"{server.url}/api/v1{table.actions}"
            answer = requests.post(url, text, headers=first.headers, timeout=30)
            assert (answer.status_code // 100, answer.json()["error"]["code"]) == (4, code)
    with first.socket(table.path) as socket, pytest.raises(ConnectionClosed):
        socket.send("x" * 200_000)
        socket.next("ack", "error")
    assert first.post(table.actions, letter)["version"] == 1


def test_only_the_player_in_turn_can_play(server):
    table = Table(server, public=True)
    for client, code in [(table.players[1], "not_your_turn"), (Client(server), "not_seated")]:
        with client.socket(table.path) as socket:
            socket.send(submission(0, "letter", letter="a"))
            assert socket.next("ack", "error")["error"]["code"] == code
    with Socket(server, table.path) as visitor:
        assert visitor.next("snapshot")["my_seats"] == []
        visitor.send(submission(0, "resign"))
        assert visitor.next("ack", "error")["error"]["code"] == "signed_out"
    assert table.now()["version"] == 0


@pytest.mark.parametrize(
    "origin", ["http://other.test", "http://127.0.0.1:1", "https://127.0.0.1:{port}", "null", None]
)
def test_a_cookie_works_only_from_the_sites_own_origin(server, origin):
    table = Table(server)
    headers = {"Cookie": f"sessionid={table.host.session}"}
    if origin:
        headers["Origin"] = origin.format(port=server.port)
    with pytest.raises(InvalidStatus):
        Socket(server, table.path, headers)
    url, body = f"{server.url}/api/v1{table.actions}", submission(0, "resign")
    assert (
        requests.post(url, json=body, headers=headers, timeout=30).json()["error"]["code"] == "csrf"
    )


def test_a_push_that_was_never_sent_heals_by_itself(server):
    table = Table(server)
    with table.host.socket(table.path) as socket:
        socket.next("snapshot")
        server.run(f"""
            from unittest import mock
            from games.play import interventions
            with mock.patch("games.tables.table.publish"):
                interventions.abort({table.id!r}, "host")
        """)
        assert socket.next("snapshot")["status"] == "abandoned"


def test_slow_look_ups_delay_no_other_table(server):
    other, *slow = [Table(server) for _ in range(6)]
    words = [f"zqslow{letter}" for letter in "abcde"]
    server.api.released.clear()
    with ExitStack() as stack:
        free = stack.enter_context(other.players[0].socket(other.path))
        waiting = [stack.enter_context(table.players[1].socket(table.path)) for table in slow]
        for table, word in zip(slow, words, strict=True):
            table.spell("zq")
            table.players[0].act(table.id, "challenge")
            server.api.replies[word] = server.api.held(reply(404, NOT_FOUND))
        for socket, word in zip(waiting, words, strict=True):
            socket.send(submission(3, "defend", word=word))
        wait_until(lambda: set(words) <= set(server.api.asked))
        free.send(submission(0, "letter", letter="a"))
        assert free.next("ack", "error")["type"] == "ack"
        server.api.released.set()
        rounds = [socket.next("snapshot", version=4)["view"]["last_round"] for socket in waiting]
    # The API's own answers counted, so the other move was over before any wait ran out.
    assert [each["verdict"]["source"] for each in rounds] == ["api"] * 5


def test_a_backlog_on_sqlite_is_stored_without_a_thread_for_each_move(own_server):
    server = own_server(DATABASE_URL="")
    tables = [Table(server) for _ in range(16)]
    with ExitStack() as stack:
        movers = [stack.enter_context(table.players[0].socket(table.path)) for table in tables]
        bystander = stack.enter_context(tables[0].players[1].socket(tables[0].path))
        for socket in [*movers, bystander]:
            socket.next("snapshot")
        process = psutil.Process(server.process.pid)
        before = process.num_threads()
        with closing(sqlite3.connect(server.folder / "data" / "pwuca.sqlite3", 30)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            for socket in movers:
                socket.send(submission(0, "letter", letter="q"))
            bystander.send({"type": "ping"})
            bystander.next("pong")
        assert [socket.next("ack", "error")["type"] for socket in movers] == ["ack"] * 16
        assert process.num_threads() <= before + 4


def test_a_clock_expires_with_nobody_connected(server):
    table = Table(server, options={"penalty_letters": 1}, turn_seconds=2)
    now = wait_until(lambda: (now := table.now())["status"] == "finished" and now)
    assert now["view"]["penalties"][table.order[0]] == "P"
    assert (now["version"], now["view"]["last_round"]["reason"]) == (1, "timeout")
