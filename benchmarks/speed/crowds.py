"""Many sockets on one process: delay, memory, and what spectators cost."""

import asyncio
import itertools
import statistics
import time
from collections.abc import Iterable

from benchmarks.crowd.connection import Connection
from benchmarks.crowd.people import sign_up
from benchmarks.speed import servers
from benchmarks.speed.tables import Table, leave, play, seat
from tests.support.server import Server

SOCKETS, MOVES_A_SECOND = 10_000, 50
WARM_UP_MINUTES, BUSY_MINUTES = 3, 2
_INBOX_ITEMS = "from accounts.models import Notice\nresult = Notice.objects.waiting().count()"


async def soak(minutes: int = 10) -> None:
    """Then `BUSY_MINUTES` more, while another program keeps one core busy."""
    with servers.site() as server:
        await play(warm_up := await seat(server, 1), 16)
        await leave(warm_up)
        at_rest = servers.memory_mb(server)
        print(f"at rest, with the word lists loaded: {at_rest:.0f} MB")
        tables = await seat(server, SOCKETS // 4)
        in_turn = itertools.cycle(tables)

        async def play_for(minutes: int) -> str:
            delays: list[float] = []
            for minute in range(1, minutes + 1):
                before, stolen_before = servers.cpu_ms(server.process), servers.stolen_seconds()
                taken = await _at_a_steady_rate(itertools.islice(in_turn, 60 * MOVES_A_SECOND))
                delays += taken
                memory, cpu = servers.memory_mb(server), servers.cpu_ms(server.process) - before
                stolen = (servers.stolen_seconds() - stolen_before) / 60
                print(
                    f"minute {minute:2}: {_centiles(taken)}; {memory:.1f} MB, "
                    f"{1000 * (memory - at_rest) / SOCKETS:.1f} KB a socket; "
                    f"{cpu / 600:.0f}% of a core; {stolen:.0%} stolen"
                )
            return f"{len(delays)} moves: {_centiles(delays)}"

        # Whoever was to move was told so while the crowd came in. Those items are now taken back.
        for _minute in range(WARM_UP_MINUTES):
            items = await asyncio.to_thread(server.run, _INBOX_ITEMS)
            print(f"with {items} inbox items waiting, {await play_for(1)}")
        print(await play_for(minutes))
        with servers.busy_core(60 * BUSY_MINUTES + 30):
            print(f"with a core busy, {await play_for(BUSY_MINUTES)}")
        reconnects = sum(each.connects - 1 for table in tables for each in table.seats)
        print(f"{reconnects} reconnections")
        await leave(tables)


async def _at_a_steady_rate(tables: Iterable[Table]) -> list[float]:
    """Moves go out on time whether or not earlier ones are answered, so a stall counts in full."""
    started, moves = time.perf_counter(), []
    for number, table in enumerate(tables):
        await asyncio.sleep(started + number / MOVES_A_SECOND - time.perf_counter())
        moves.append(asyncio.create_task(table.move()))
    return await asyncio.gather(*moves)


def _centiles(seconds: list[float]) -> str:
    cuts = statistics.quantiles([1000 * each for each in seconds], n=100)
    return f"median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, most {1000 * max(seconds):.0f} ms"


async def spectators() -> None:
    with servers.site() as server:
        for count in (0, 200):
            each = await queries_for_each(server, count, ["play", "take_stock", "lapsed"])
            print(f"{count:3} spectators: queries for each {each}")


async def queries_for_each(server: Server, watchers: int, works: list[str]) -> dict[str, float]:
    """Queries for one move, one heartbeat and one sweep, from the server's own metrics."""
    [table] = await seat(server, 1)
    crowd = [Connection(server.url, table.game, each) for each in sign_up(server, watchers)]
    for each in crowd:
        await each.reached(0)
    before = await _at_rest(server)
    await play([table], 8)
    for each in crowd:
        await each.reached(8)
    while True:
        await asyncio.sleep(1)
        grown = {
            name: value - before.get(name, 0) for name, value in (await _at_rest(server)).items()
        }
        runs, queries = (
            _by_work(grown, "pwuca_work_seconds_count"),
            _by_work(grown, "pwuca_queries_total"),
        )
        if all(runs.get(work) for work in works):
            break
    await asyncio.gather(leave([table]), *(each.close() for each in crowd))
    return {work: queries[work] / runs[work] for work in sorted(runs) if runs[work]}


async def _at_rest(server: Server) -> dict[tuple[str, ...], float]:
    """The sockets' counters, at a moment when none of their work is half done."""
    readings = []
    while len(readings) < 2 or readings[-1] != readings[-2]:
        await asyncio.sleep(0.3)
        metrics = await asyncio.to_thread(server.metrics)
        readings.append({key: value for key, value in metrics.items() if _is_for_sockets(key[-1])})
    return readings[-1]


def _is_for_sockets(work: str) -> bool:
    return work.startswith(("games.consumers", "accounts.sockets"))


def _by_work(samples: dict[tuple[str, ...], float], metric: str) -> dict[str, float]:
    return {key[1].split(".")[-1]: value for key, value in samples.items() if key[0] == metric}
