"""What each language costs a running site, beside a table that plays on.

Usage: python -m benchmarks.languages
"""

import tempfile
import time
from contextlib import closing

import psutil

from benchmarks.neighbours.bystander import Bystander
from dictionary.lexicon import languages
from tests.support.clients import Client, open_lobby, start_game
from tests.support.server import Server


def use(server: Server, code: str) -> None:
    """Start every game in that language, and load all of its lists."""
    clients = [Client(server) for _ in range(4)]
    for slug, kind in clients[0].get("/games/kinds").items():
        if "language" in kind["options"]["properties"]:
            players = clients[: max(2, kind["min_seats"])]
            game = start_game(players, slug, {"language": code})
            if slug == "fiveletters":
                clients[0].act(game, "guess", word="radio")
    clients[0].get(f"/words/qqq?language={code}")


def play_the_computer(server: Server, code: str) -> None:
    """A move by Hard in each game that has one, for which workers make or read their tables."""
    client = Client(server)
    for slug, action in [
        ("pwuca", {"type": "letter", "letter": "e"}),
        ("crossword", {"type": "pass"}),
    ]:
        lobby = open_lobby([client], slug, {"language": code})
        client.post(f"/lobbies/{lobby}/bots", {"level": 3})
        game = client.post(f"/lobbies/{lobby}/start")["game_id"]
        while (seen := client.get(f"/games/{game}"))["version"] < 2:
            if seen["waiting_on"] == [seen["seat"]]:
                client.act(game, **action)
            time.sleep(0.1)
    lobby = open_lobby([client], "codewords", {"language": code, "computer_role": "master"})
    for _seat in range(3):
        client.post(f"/lobbies/{lobby}/bots", {"level": 3})
    game = client.post(f"/lobbies/{lobby}/start")["game_id"]
    while client.get(f"/games/{game}")["version"] < 1:
        time.sleep(0.1)


def megabytes(server: Server) -> tuple[float, float]:
    """Resident in the server, and in all its workers."""
    process = psutil.Process(server.process.pid)
    workers = sum(child.memory_info().rss for child in process.children(recursive=True))
    return process.memory_info().rss / 1e6, workers / 1e6


def measure(server: Server, bystander: Bystander) -> None:
    time.sleep(5)
    print(f"at rest: {megabytes(server)[0]:.0f} MB")
    bystander.take()
    time.sleep(5)
    print(f"slowest move with nothing loading: {1000 * bystander.take()[0]:.0f} ms")
    for code in languages.installed():
        for work in (use, play_the_computer):
            before, start = megabytes(server), time.perf_counter()
            bystander.take()
            work(server, code)
            took, (slowest, *_rest, peak) = time.perf_counter() - start, bystander.take()
            own, workers = megabytes(server)
            print(
                f"{code} {work.__name__:17} {took:4.1f} s; slowest move {1000 * slowest:3.0f} ms; "
                f"server {own:.0f} MB ({own - before[0]:+.0f}); "
                f"workers {workers - before[1]:+.0f} MB, at most {peak / 1e6 - before[1]:+.0f}",
                flush=True,
            )


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(folder, PWUCA_BOT_WORKERS="1")) as site,
    ):
        with closing(Bystander(site.start())) as table:
            measure(site, table)
        assert "Traceback" not in site.log, site.log
