"""Pairing a full Swiss, and starting its games, while a bystander plays.

python -m benchmarks.events
"""

import asyncio
import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.crowd.choices import choose
from benchmarks.crowd.connection import Connection
from benchmarks.crowd.people import deal
from events.pairing import swiss
from events.standings import Meeting
from tests.support.clients import Client
from tests.support.server import Server

PLAYERS, ROUNDS = 256, 9
_EVENT = """
from django.db import transaction
from tests.support.events import make_event
from tests.support.factories import GuestFactory, User
import secrets
with transaction.atomic():
    field = [GuestFactory(username=secrets.token_hex(9)) for _ in range(%d)]
    result = make_event(User.objects.get(pk=%d), field, game=%r)[0].code
"""


def slowest_pairing() -> float:
    rng, past, seconds = random.Random(1), [], []
    for _round in range(ROUNDS):
        began = time.perf_counter()
        pairs = swiss(range(PLAYERS), past)
        seconds.append(time.perf_counter() - began)
        past += [Meeting(*pair, rng.choice([(1, 0), (0, 1), (0.5, 0.5)])) for pair in pairs]
    return max(seconds)


async def move_times(seats: list[Connection], until: asyncio.Future[object]) -> list[float]:
    rng, times = random.Random(1), []
    while not until.done():
        await asyncio.sleep(0.05)
        seat = max(seats, key=lambda each: each.snapshot["version"])
        mover = seats[seat.snapshot["waiting_on"][0]]
        await mover.reached(seat.snapshot["version"])
        began = time.perf_counter()
        await mover.act(choose(mover.snapshot, rng))
        times.append(1000 * (time.perf_counter() - began))
    return times


async def start_beside_a_game(server: Server, game: str) -> str:
    organiser = Client(server)
    code = server.run(_EVENT % (PLAYERS, organiser.id, game))
    [(game_id, people)] = deal(server, 1).items()
    seats = [Connection(server.url, game_id, person) for person in people]
    await asyncio.gather(*(seat.reached(0) for seat in seats))
    before = await move_times(seats, asyncio.ensure_future(asyncio.sleep(1)))
    began = time.perf_counter()
    start = asyncio.ensure_future(asyncio.to_thread(organiser.post, f"/events/{code}/start"))
    during = await move_times(seats, start)
    seconds, tables = time.perf_counter() - began, len(start.result()["tables"])
    await asyncio.gather(*(seat.close() for seat in seats))
    return (
        f"{game}: {tables} games {seconds:.1f} s after Start. A move meanwhile: median "
        f"{statistics.median(during):.0f} ms, slowest {max(during):.0f} ms "
        f"(before: {statistics.median(before):.0f} and {max(before):.0f})."
    )


def main() -> None:
    print(f"The slowest of {ROUNDS} pairings of {PLAYERS} took {slowest_pairing():.2f} s.")
    with tempfile.TemporaryDirectory() as folder, closing(Server(Path(folder))) as server:
        server.start()
        for game in ("pwuca", "crossword", "fiveletters", "wheel"):
            print(asyncio.run(start_beside_a_game(server, game)))


if __name__ == "__main__":
    main()
