"""Word lists in the first release's form, added to its recorded database."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.clients import Client
from tests.support.whole_games import play_on

DUMP = Path(__file__).parent / "first-release.sql"
LONG = [
    [f"é{a}{b}", f'“Clue” "{a}", \\ {b} ' * 5] for a in "abcdefghijklmnop" for b in "qrstuvwxyz"
]
LONG += [[f"{word} x", clue] for word, clue in LONG]
CURRENT, PLAYED, UNPLAYED, FINISHED, CROSSWORD, OTHER = range(1, 7)


def put_on_menu(database, status, versions):
    """The topic in play, if any, becomes the first of `versions`."""
    query = "SELECT id, state FROM games_game WHERE kind = 'wheel' AND status = ?"
    game, text = database.execute(query, [status]).fetchone()
    state = json.loads(text)
    topics = sorted(state["topics"], key=lambda topic: topic["slug"] != state["topic"])
    for topic, version in zip(topics, versions, strict=False):
        topic["source"] = f"key{version}:{version}"
    database.execute("UPDATE games_game SET state = ? WHERE id = ?", [json.dumps(state), game])
    return game


def test_lists_open_whole_and_only_those_still_needed_are_kept(own_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as database:
        database.executescript(DUMP.read_text(encoding="utf-8"))
        rows = [(version, json.dumps(LONG)) for version in range(1, 7)]
        database.executemany("INSERT INTO dictionary_listversion VALUES (?, ?, 1)", rows)
        database.execute(
            "INSERT INTO dictionary_wordlist (key, name, size, owner_id, version_id)"
            " VALUES ('key1', 'Mine', ?, 1, 1)",
            [len(LONG)],
        )
        game = put_on_menu(database, "playing", [PLAYED, CURRENT, UNPLAYED, CROSSWORD])
        put_on_menu(database, "finished", [FINISHED])
        database.execute(
            "UPDATE games_game SET material = ? WHERE kind = 'crossword'",
            [json.dumps({"list_version": CROSSWORD})],
        )
        database.commit()
    server = own_server(restored_from=tmp_path / "old.sqlite3")
    kept, stored, tokens = server.run(f"""
        from dictionary import list_holds, lists
        from dictionary.models import ListVersion
        from tests.support.factories import User, create_token
        list_holds.prune()
        players = User.objects.filter(seats__game={game!r}).order_by("seats__number")
        result = (
            [[each.pk, each.entries] for each in ListVersion.objects.order_by("pk")],
            lists.stored_bytes(User.objects.get(pk=1)),
            [create_token(user, "test") for user in players],
        )
    """)
    assert kept == [[version, LONG] for version in (CURRENT, PLAYED, CROSSWORD, OTHER)]
    assert stored == sum(len(f"{word}\t{clue}\n".encode()) for word, clue in LONG)
    clients = [Client.with_token(server, token) for token in tokens]
    assert play_on(clients, game)["status"] == "finished"
    last_word, versions = server.run(f"""
        from dictionary.models import ListVersion
        from games.models import Game
        result = Game.objects.get(pk={game!r}).state["used"][-1], ListVersion.objects.count()
    """)
    assert (last_word[0], len(last_word) < 5, versions) == ("e", True, 3)
