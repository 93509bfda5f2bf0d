"""The drill itself."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.crowd.connection import Connection, Json
from benchmarks.crowd.people import sign_up
from benchmarks.drill import nuisances
from benchmarks.drill.rooms import Room
from benchmarks.drill.sites import Site
from benchmarks.drill.tournaments import Tournament

_PATIENCE_SECONDS = 60
_ROOMS: list[tuple[int, int, Json]] = [  # People, computer players, and the lobby.
    (3, 0, {"game": "pwuca", "rated": True, "options": {"penalty_letters": 1}}),
    (1, 1, {"game": "pwuca"}),
    (2, 0, {"game": "fiveletters"}),
    (2, 0, {"game": "wheel"}),
    (4, 0, {"game": "codewords"}),
    (2, 0, {"game": "crossword", "options": {"dictionary": "permissive"}}),
]
_SWISS = {
    "format": "swiss",
    "game": "pwuca",
    "options": {"penalty_letters": 1},
    "rated": True,
    "break_seconds": 1,
}


@dataclass(frozen=True)
class Plan:
    copies: int
    """Of each kind of room."""
    rounds: int
    """Of all the faults."""
    turn_seconds: int
    outage_seconds: int
    """Longer than a turn, so that every clock would run out if the site let it."""


SHORT = Plan(copies=1, rounds=1, turn_seconds=8, outage_seconds=9)
FULL = Plan(copies=4, rounds=3, turn_seconds=10, outage_seconds=15)


async def drill(site: Site, plan: Plan) -> Json:
    """A report, whose `problems` must be empty."""
    server, clock = site.servers[-1], {"turn_seconds": plan.turn_seconds, "public": True}
    rooms = [
        Room(site, sign_up(server, people), setup | clock, bots)
        for people, bots, setup in _ROOMS * plan.copies
    ]
    rooms += [Tournament(site, sign_up(server, 5), _SWISS | clock) for _copy in range(plan.copies)]
    unattended = Room(site, sign_up(server, 8), {"game": "pwuca", "turn_seconds": 3})
    for room in [*rooms, unattended]:
        await room.open()
    game = (await unattended.ask("POST", f"{unattended.path}/start"))["game_id"]
    deaf, loud = (unattended.connect(game, person) for person in unattended.people[:2])

    recovery: dict[str, float] = {}
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(room.play_on()) for room in rooms]
        pests = [
            group.create_task(each)
            for each in (nuisances.stop_reading(deaf), nuisances.flood(loud))
        ]
        await _until_all_play(rooms)
        for name, fault in [*site.faults.items()] * plan.rounds:
            await asyncio.to_thread(fault, plan.outage_seconds)
            recovery[name] = max(recovery.get(name, 0), await _until_all_play(rooms))
        for task in pests:
            task.cancel()
        await _until_caught_up(site, rooms, [deaf, loud])
        for task in playing:
            task.cancel()
    await asyncio.gather(deaf.close(), loud.close())

    acknowledged = [move for room in rooms for move in room.acknowledged]
    code = f"from benchmarks.drill.audit import audit\nresult = audit({acknowledged!r}, {game!r})"
    report = server.run(code)
    report["problems"] += [
        f"A server logged a traceback:\n{each.log}"
        for each in site.servers
        if "Traceback" in each.log
    ]
    floods = [
        each.metrics().get(("pwuca_sockets_dropped_total", "flooding"), 0) for each in site.servers
    ]
    return report | {
        "acknowledged moves": len(acknowledged),
        "refusals": dict(sum((room.refusals for room in rooms), Counter())),
        "floods cut off": sum(floods),
        "look-ups": len(site.dictionary.asked),
        "seconds until every table played again": recovery,
    }


async def _until_all_play(rooms: list[Room]) -> float:
    """Seconds until each room has one more move. It returns when each has had a few."""
    started, before = time.monotonic(), {room: len(room.acknowledged) for room in rooms}

    def stuck(moves: int) -> list[Json]:
        return [room.setup for room in rooms if len(room.acknowledged) < before[room] + moves]

    await _until_none(lambda: stuck(1), "These tables did not play on")
    seconds = round(time.monotonic() - started, 1)
    await _until_none(lambda: stuck(3), "These tables did not play on")
    return seconds


async def _until_caught_up(site: Site, rooms: list[Room], others: list[Connection]) -> None:
    for room in rooms:
        room.is_resting = True
    await asyncio.sleep(0.5)

    def behind() -> list[str]:
        stored = dict(
            site.servers[-1].run(
                "from games.models import Game\n"
                "result = list(Game.objects.values_list('pk', 'version'))"
            )
        )
        seats = [*others, *(seat for room in rooms for seat in room.seats)]
        late = [seat.game for seat in seats if seat.snapshot["version"] != stored[seat.game]]
        return late + [room.setup["game"] for room in rooms if room.busy]

    await _until_none(behind, "These have clients that did not catch up")


async def _until_none(listing: Callable[[], list], complaint: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while left := listing():
        assert time.monotonic() < deadline, f"{complaint}: {left}"
        await asyncio.sleep(0.1)
