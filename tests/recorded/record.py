"""Records a site of this release: python -m tests.recorded.record NAME

A release that stores something new adds a recording. One that is committed never changes.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.clients import Client, start_game
from tests.support.server import Server
from tests.support.whole_games import TABLES, play_on

# Players, options and a clock. They are left in progress.
VARIATIONS = {
    "pwuca": (2, {"variant": "flip", "language": "es"}, {}),
    "crossword": (2, {"dictionary": "permissive", "language": "de"}, {"bank_seconds": 3 * 86400}),
    "codewords": (4, {"language": "fr"}, {}),
    "wheel": (2, {"words": 3, "scoring": "gentle"}, {}),
}


def record(server, stem):
    clients, games = [Client(server) for _ in range(4)], {}

    def play(slug, count, options, clock, moves):
        setup = {"turn_seconds": 86400, "rated": options == TABLES["pwuca"][1]} | clock
        game = start_game(clients[:count], slug, options, **setup)
        play_on(clients, game, moves)
        # In progress it may have ended early, on Codewords' assassin: then record again.
        seen = clients[0].get(f"/games/{game}")
        assert seen["status"] == ("playing" if moves == 4 else "finished")
        games[game] = {name: seen[name] for name in ("game", "status", "version", "view")}

    for slug, table in TABLES.items():
        for moves in (500, 4):
            play(slug, *table, {}, moves)
    for slug, table in VARIATIONS.items():
        play(slug, *table, 4)
    ids = [client.id for client in clients]
    pages, paths = server.run(f"from tests.recorded.community import fill\nresult = fill({ids})")
    answers = {path: clients[0].get(path) for path in paths}
    for answer in answers.values():
        answer.pop("link", None)  # It has this server's address.
    server.kill()
    with closing(sqlite3.connect(server.folder / "data" / "pwuca.sqlite3")) as database:
        for table in ("django_session", "accounts_token", "pwuca_site_process"):
            database.execute(f"DELETE FROM {table}")
        database.execute("UPDATE accounts_user SET password = '!'")
        with stem.with_suffix(".sql").open("x", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in database.iterdump())
    seen = {"players": [client.name for client in clients], "games": games}
    seen |= {"pages": pages, "answers": answers}
    stem.with_suffix(".json").write_text(json.dumps(seen) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder, DATABASE_URL="")) as site:
        record(site.start(), Path(__file__).parent / sys.argv[1])
