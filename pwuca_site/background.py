"""The work that each server process repeats by itself."""

import asyncio
import logging
from collections.abc import Callable

from django.conf import settings

from accounts import sent_forms
from accounts.inbox import deliveries
from events import steps
from friends import challenges
from friends.queue import matching, places
from games.archive import totals
from games.computer import turns
from games.play import absence, alerts, endings, timers
from lobbies import upkeep
from pwuca_core.sockets import heartbeat
from pwuca_core.sockets.hub import hub
from pwuca_core.sockets.threads import in_thread
from pwuca_core.workers.processes import stop_all
from pwuca_site import processes, pruning
from pwuca_site.database import daily

logger = logging.getLogger(__name__)

JOBS: list[tuple[float, Callable[[], object]]] = [
    (timers.TICK_SECONDS, timers.tick),
    (turns.TICK_SECONDS, turns.tick),
    (processes.STAMP_SECONDS, processes.stamp),
    (absence.RECOUNT_SECONDS, absence.recount_votes),
    (matching.TICK_SECONDS, matching.tick),
    (steps.TICK_SECONDS, steps.tick),
    (60, places.forget_old),
    (5, upkeep.appoint_stand_ins),
    (alerts.TICK_SECONDS, alerts.tick),
    (alerts.SWEEP_SECONDS, alerts.sweep),
    (totals.TICK_SECONDS, totals.recount_stale),
    (deliveries.TICK_SECONDS, deliveries.send_due),
    (60, timers.abandon_deserted_games),
    (30, challenges.tidy),
    (60, upkeep.close_idle_lobbies),
    (60, sent_forms.forget_old_answers),
    (daily.TICK_SECONDS, daily.runner.tick),
    (600, pruning.prune_some),
]


def jobs() -> list[tuple[float, Callable[[], object]]]:
    listening = [(endings.TICK_SECONDS, endings.tell_listeners)]
    return JOBS + listening if settings.PWUCA_GAME_END_LISTENERS else JOBS


def start() -> None:
    """Start the background jobs on the server's loop. Later calls do nothing."""
    if hub.loop is None:
        hub.start()
        hub.spawn(heartbeat.beat())
        for seconds, job in jobs():
            hub.spawn(_repeat(seconds, job))


def stop() -> None:
    hub.stop()
    stop_all()
    daily.runner.stop()


async def _repeat(seconds: float, job: Callable[[], object]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await in_thread(job)
        except Exception:
            logger.exception("%s.%s failed", job.__module__, job.__name__)
