"""Server CPU for a move. The cases take turns, so that the machine's moods fall on all alike."""

import asyncio
from collections import defaultdict
from contextlib import ExitStack

from benchmarks.speed import servers
from benchmarks.speed.tables import BaselineTable, Table, leave, play, seat
from tests.support.server import Server
from tests.support.services import Postgres, Redis

DEALS, TABLES, MOVES_EACH = 5, 10, 112
"""A game of four lasts at least 120 moves."""
MOVES_A_TURN = 16
"""At each table. A shared machine changes speed within seconds, so turns must be shorter."""


class LongTable(Table):
    round_letters = 38


class Costs:
    def __init__(self) -> None:
        self._taken: dict[str, list[float]] = defaultdict(list)

    async def take(self, name: str, server: Server, tables: list[Table], moves_each: int) -> None:
        before = servers.cpu_ms(server.process)
        moves = await play(tables, moves_each)
        self._taken[name].append((servers.cpu_ms(server.process) - before) / moves)

    def report(self, against: str) -> None:
        means = {name: sum(taken) / len(taken) for name, taken in self._taken.items()}
        for name, taken in self._taken.items():
            spread = f"{min(taken):.2f} to {max(taken):.2f}"
            ratio = f"{means[name] / means[against]:.2f} x {against}"
            print(f"{name:28} {means[name]:5.2f} ms ({spread})  {ratio}")


async def warm_up(server: Server, kind: type[Table] = Table) -> None:
    """Loads the word lists."""
    await play(tables := await seat(server, TABLES, kind), MOVES_A_TURN)
    await leave(tables)


async def cpu() -> None:
    with ExitStack() as stack:
        cases = {
            "bare": (stack.enter_context(servers.baseline("bare")), BaselineTable),
            "tutorial": (stack.enter_context(servers.baseline("tutorial")), BaselineTable),
            "pwuca": (stack.enter_context(servers.site()), Table),
            "with 2,000 idle sockets": (crowded := stack.enter_context(servers.site()), Table),
            "with a million moves": (full := stack.enter_context(servers.site()), Table),
        }
        full.kill()  # Filling holds the write lock for a minute.
        full.run(f"from benchmarks.big_site import fill\nfill({full.account()['id']}, {{}})")
        full.start()
        idle, costs = await seat(crowded, 500), Costs()
        for server, kind in cases.values():
            await warm_up(server, kind)
        for _ in range(DEALS):
            dealt = {name: await seat(cases[name][0], TABLES, cases[name][1]) for name in cases}
            for _ in range(MOVES_EACH // MOVES_A_TURN):
                for name, tables in dealt.items():
                    await costs.take(name, cases[name][0], tables, MOVES_A_TURN)
            await leave(table for tables in dealt.values() for table in tables)
        for against in ("pwuca", "tutorial", "bare"):
            costs.report(against)
            print()
        for name in ("pwuca", "with 2,000 idle sockets"):
            process = cases[name][0].process
            before = servers.cpu_ms(process)
            await asyncio.sleep(20)
            print(f"no moves, {name}: {(servers.cpu_ms(process) - before) / 20:.0f} ms a second")
        await leave(idle)


async def long_game() -> None:
    """In rounds of 40 moves, since rounds of 8 end a game before move 500."""
    with servers.site() as server:
        costs = Costs()
        await warm_up(server)
        for _ in range(3):
            await play(old := await seat(server, TABLES, LongTable), 480)
            new = await seat(server, TABLES, LongTable)
            for _ in range(80 // MOVES_A_TURN):
                await costs.take("moves 1 to 80", server, new, MOVES_A_TURN)
                await costs.take("moves 481 to 560", server, old, MOVES_A_TURN)
            await leave(old + new)
        costs.report("moves 1 to 80")


async def services() -> None:
    """One process on PostgreSQL and Redis, and what those two spend."""
    with ExitStack() as stack:
        stack.callback((postgres := Postgres().start()).close)
        stack.callback((redis := Redis().start()).stop)
        server = stack.enter_context(servers.site(DATABASE_URL=postgres.url, REDIS_URL=redis.url))
        parts = {"server": server.process, "PostgreSQL": postgres.process, "Redis": redis.process}

        def spent() -> list[float]:
            return [servers.cpu_ms(process) for process in parts.values()]

        def report(what: str, before: list[float], count: int) -> None:
            each = zip(parts, before, spent(), strict=True)
            print(what, ", ".join(f"{name} {(b - a) / count:.2f}" for name, a, b in each))

        tables = await seat(server, 3 * TABLES)
        await play(tables, 8)
        before = spent()
        report("ms a move:", before, await play(tables, MOVES_EACH - 8))
        await leave(tables)
        idle = await seat(server, 500)
        before = spent()
        await asyncio.sleep(20)
        report("ms a second with 2,000 idle sockets:", before, 20)
        await leave(idle)
