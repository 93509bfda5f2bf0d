"""Tables of four that play one move on request."""

import asyncio
import json
import random
import time
from collections.abc import Iterable

from benchmarks.crowd import choices
from benchmarks.crowd.connection import Connection, Person
from benchmarks.crowd.people import deal
from tests.support.server import Server

_rng = random.Random(1)


class Table:
    round_letters = 6

    def __init__(self, site: str, game: str, people: list[Person]) -> None:
        self.game = game
        self.seats = [Connection(site, game, person) for person in people]

    async def move(self) -> float:
        """Seconds from sending a move until the last player has its snapshot."""
        version, started = self.seats[0].snapshot["version"], time.perf_counter()
        async with asyncio.timeout(30):
            await self._send(version)
            for seat in self.seats:
                await seat.reached(version + 1)
        return time.perf_counter() - started

    async def _send(self, version: int) -> None:
        snapshot = self.seats[0].snapshot
        action = choices.pwuca(snapshot["view"], _rng, self.round_letters)
        answer = await self.seats[snapshot["waiting_on"][0]].act(action)
        assert answer["type"] == "ack", answer


class BaselineTable(Table):
    async def _send(self, version: int) -> None:
        action = {"type": "letter", "letter": "q", "side": "left"}
        message = {"key": str(version), "version": version, "action": action}
        await self.seats[version % 4].send(json.dumps(message))


async def seat(server: Server, count: int, kind: type[Table] = Table) -> list[Table]:
    tables = []
    for game, people in (await asyncio.to_thread(deal, server, count)).items():
        tables.append(kind(server.url, game, people))
        for each in tables[-1].seats:
            await each.reached(0)
    return tables


async def play(tables: list[Table], moves_each: int) -> int:
    """One move at a time, round the tables. Gives the number of moves."""
    for _ in range(moves_each):
        for table in tables:
            await table.move()
    return moves_each * len(tables)


async def leave(tables: Iterable[Table]) -> None:
    await asyncio.gather(*(seat.close() for table in tables for seat in table.seats))
