"""Pages with 100,000 games and a million moves stored. Usage: python -m benchmarks.pages

It fills a scratch database, starts the real server on it, and times whole requests on loopback.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

import psutil
import requests

from tests.support.server import Server

REQUESTS = 41
GAMES_PLAYED = (500, 5000, 50_000)
_RECOUNT = """
from accounts.models import User
from games.archive import totals
totals.of(User.objects.get(username=%r))
"""
# Each result does this, and the next reader's page is drawn afresh.
_CHANGE_EVENT = """
from django.db.models import F
from events.models import Event
Event.objects.update(revision=F("revision") + 1)
"""


class Reader:
    def __init__(self, server: Server, account: dict[str, Any]) -> None:
        self.server, self.session = server, requests.Session()
        self.session.cookies["sessionid"] = account["session"]

    def time(self, what: str, path: str, before: Callable[[], object] = tuple) -> None:
        process, times, queries = psutil.Process(self.server.process.pid), [], self._queries()
        cpu = sum(process.cpu_times()[:2])
        for _request in range(REQUESTS):
            before()
            start = time.perf_counter()
            answer = self.session.get(self.server.url + path, timeout=60, allow_redirects=False)
            times.append(1000 * (time.perf_counter() - start))
            assert answer.status_code == 200, (path, answer.status_code)
        cpu = 1000 * (sum(process.cpu_times()[:2]) - cpu) / REQUESTS
        queries = (self._queries() - queries) / REQUESTS
        low, median, high = statistics.quantiles(times)
        print(f"{median:6.0f} {low:5.0f} to{high:4.0f} {cpu:5.0f} {queries:8.0f}  {what}")

    def _queries(self) -> float:
        return float(self.server.metrics()["pwuca_queries_total", "other"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder)) as server:
        server.start().kill()  # Its background jobs would time out waiting for the filling.
        accounts = {
            count: server.account(is_staff=True, is_superuser=True) for count in GAMES_PLAYED
        }
        games_by_user = {account["id"]: count for count, account in accounts.items()}
        made = server.run(f"""
            from benchmarks.big_site import fill
            result = fill({accounts[5000]["id"]}, {games_by_user})
        """)
        for count, account in accounts.items():
            start = time.perf_counter()
            server.run(_RECOUNT % account["name"])
            print(f"Counting {count:,} games afresh took {time.perf_counter() - start:.2f} s.")
        measure(server.start(), accounts, made)


def measure(server: Server, accounts: dict[int, dict[str, Any]], made: dict[str, str]) -> None:
    print(f"In ms, over {REQUESTS} requests. Unless it says so, the reader has played 5,000 games.")
    print("median   quartiles   CPU  queries")
    for count, account in accounts.items():
        Reader(server, account).time(f"own profile, {count:,} games", f"/players/{account['name']}")
    reader, event = Reader(server, accounts[5000]), f"/e/{made['event']}"
    reader.time("another's profile, 50,000 games", f"/players/{accounts[50_000]['name']}")
    reader.time("front page: 200 friends, 10 games going", "/")
    Reader(server, accounts[50_000]).time("front page: 50,000 games, no friends", "/")
    reader.time("inbox: 110 items", "/inbox")
    reader.time("standings: 256 entrants, 9 rounds", event)
    reader.time("standings, first after a result", event, lambda: server.run(_CHANGE_EVENT))
    reader.time("friends", "/friends")
    reader.time("a lobby of 8, after 100 games", f"/l/{made['lobby']}")
    for path in [
        *("/history", "/history?page=100", "/history?opponent=user7&result=win", "/leaderboard"),
        *("/admin/", "/admin/games/game/", "/admin/games/move/"),
    ]:
        reader.time(path, path)
    reader.time("admin: the moves of a game", f"/admin/games/move/?q={made['game']}")
    reader.time("admin: the moves of a player", f"/admin/games/move/?q={accounts[5000]['name']}")


if __name__ == "__main__":
    main()
