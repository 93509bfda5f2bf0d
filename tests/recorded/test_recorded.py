"""Whole databases that releases stored. Every later release must keep these passing."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import requests

from tests.support.clients import Client
from tests.support.whole_games import play_on

RECORDINGS = sorted(Path(__file__).parent.glob("*.sql"))


def holds(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("dump", RECORDINGS, ids=lambda path: path.stem)
def test_each_recorded_game_opens_replays_and_plays_on(dump, own_server, tmp_path):
    recorded = json.loads(dump.with_suffix(".json").read_text())
    kinds = {(game["game"], game["status"]) for game in recorded["games"].values()}
    assert len(kinds) == 2 * len({slug for slug, _status in kinds}) >= 10
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    server = own_server(restored_from=tmp_path / "old.sqlite3")
    keys = server.run(f"""
        from tests.support.factories import User, client_of, create_token
        users = [User.objects.get(username=name) for name in {recorded["players"]!r}]
        tokens = [create_token(user, "test") for user in users]
        result = tokens, client_of(users[0]).session.session_key
    """)
    clients, cookies = (
        [Client.with_token(server, token) for token in keys[0]],
        {"sessionid": keys[1]},
    )

    for path, then in recorded.get("answers", {}).items():
        assert holds(clients[0].get(path), then), path
    for path in recorded.get("pages", []):
        page = requests.get(server.url + path, cookies=cookies, allow_redirects=False, timeout=30)
        assert page.status_code == 200, path
    for game, then in recorded["games"].items():
        assert holds(clients[0].get(f"/games/{game}"), then), then["game"]
        assert requests.get(f"{server.url}/g/{game}", cookies=cookies, timeout=30).ok
        assert len(clients[0].get(f"/games/{game}/replay")["frames"]) == then["version"] + 1
        if then["status"] == "playing":
            assert play_on(clients, game)["status"] == "finished"
    assert not server.run("""
        from benchmarks.drill.audit import replay_problems
        result = replay_problems()
    """)
