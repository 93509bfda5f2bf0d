"""Generated input, seeded: nothing breaks the server or a table."""

import json
import random
import re
import subprocess
import sys

import pytest

from benchmarks.crowd.choices import choose
from tests.support.clients import Client, open_lobby, start_game, submission
from tests.support.whole_games import TABLES, play_on

ODD = [
    *(None, True, -1, 0, 1, 7, 10**18, -(10**30), 0.5, 1e308, float("nan"), [], {}, [[]], [{}]),
    *("", " ", "a", "É", "ß", "İ", "💥", "\0", "\ud800", "%s", "%(x)s", "'--", "<b>", "a" * 9000),
]
TYPES = [
    "letter",
    "challenge",
    "defend",
    "concede",
    "guess",
    "topic",
    "clues",
    "spin",
    "flip",
    "answer",
    "hint",
    "vote",
    "end_turn",
    "retract",
    "settle",
    "take_over",
    "redeal",
    "play",
    "exchange",
    "pass",
    "warn",
    "vote_absent",
    "timeout",
    "join",
    "abort",
    "chat",
]


def mangled(value, rng):
    if isinstance(value, dict) and value and rng.random() < 0.9:
        name = "action" if "action" in value and rng.random() < 0.7 else rng.choice(list(value))
        rest = {other: each for other, each in value.items() if other != name}
        if name == "type" and rng.random() < 0.7:
            return rest | {name: rng.choice(TYPES)}
        return rest if rng.random() < 0.1 else rest | {name: mangled(value[name], rng)}
    if isinstance(value, list) and value and rng.random() < 0.8:
        return [mangled(value[0], rng), *value[rng.randrange(2) :]]
    return rng.choice(ODD)


def frame(message, rng):
    text = json.dumps(mangled(message, rng))
    if rng.random() < 0.85:
        return text
    return rng.choice([text[: rng.randrange(1, len(text) + 1)], rng.randbytes(20), "[" * 9000])


def answer_to(socket, sent):
    socket.send(sent)
    answer = socket.next("ack", "error")
    assert answer.get("error", {}).get("code") != "server_error", sent
    return answer["type"]


@pytest.mark.parametrize("slug", TABLES)
def test_mangled_socket_messages_are_each_answered_and_the_game_goes_on(server, slug):
    (count, options), rng = TABLES[slug], random.Random(slug)
    clients = [Client(server) for _ in range(count)]
    game = start_game(clients, slug, options)
    sockets = [client.socket(f"/ws/games/{game}") for client in clients]
    answers = []
    for _turn in range(8):
        seen = clients[0].get(f"/games/{game}")
        if seen["status"] != "playing":
            break
        seat = seen["waiting_on"][0]
        seen = clients[seat].get(f"/games/{game}")
        for _ in range(40):
            sent = submission(seen["version"], **choose(seen, rng)) | {"seat": seat}
            answers.append(answer_to(sockets[seat if rng.random() < 0.9 else 0], frame(sent, rng)))
        seen = play_on(clients, game, 1)
    assert "error" in answers
    for socket in sockets:
        with socket:
            assert socket.next("snapshot", version=seen["version"])


def test_mangled_chat_is_answered_too(server):
    client, rng = Client(server), random.Random(1)
    with client.socket(f"/ws/lobbies/{open_lobby([client])}") as socket:
        said = [{"type": "chat", "key": str(number), "text": "Hello"} for number in range(200)]
        assert {answer_to(socket, frame(each, rng)) for each in said} == {"ack", "error"}


def test_schemathesis_finds_no_server_error_or_wrong_answer(server, tmp_path):
    clients = [Client(server), Client(server)]
    code, game = open_lobby(clients), start_game(clients)
    # With real names in the paths, so that requests get past the look-up.
    (tmp_path / "schemathesis.toml").write_text(f"""
        [[operations]]
        include-path-regex = "/lobbies/.*/(bots|team)|/games/.*/(actions|moves|replay)"
        parameters = {{ code = "{code}", game_id = "{game}" }}
    """)
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/openapi.json"]
    command += ["--header", f"Authorization: Bearer {clients[0].token}", "--seed", "1"]
    command += [
        "--checks",
        "not_a_server_error,status_code_conformance,response_schema_conformance",
    ]
    command += ["--phases", "coverage,fuzzing", "--max-examples", "8", "--no-color"]
    command += ["--suppress-health-check", "all", "--generation-database", "none"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert int(re.search(r"(\d+) generated", result.stdout)[1]) > 200
