"""The work that each server process repeats by itself."""

import asyncio
import logging
from collections.abc import Callable

from accounts.sockets.hub import hub
from accounts.sockets.threads import in_thread
from games import alerts, timers
from games.computer import turns
from lobbies import upkeep

logger = logging.getLogger(__name__)

JOBS: list[tuple[float, Callable[[], None]]] = [
    (timers.TICK_SECONDS, timers.tick),
    (turns.TICK_SECONDS, turns.tick),
    (5, upkeep.appoint_stand_ins),
    (30, alerts.send_turn_emails),
    (60, timers.abandon_deserted_games),
    (60, upkeep.close_idle_lobbies),
]

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Call on the server's loop. Later calls do nothing."""
    if not _tasks:
        hub.start()
        _tasks.extend(asyncio.create_task(_repeat(seconds, job)) for seconds, job in JOBS)


async def _repeat(seconds: float, job: Callable[[], None]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await in_thread(job)
        except Exception:
            logger.exception("%s failed", job.__name__)
