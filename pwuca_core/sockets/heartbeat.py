"""The round of all open sockets, which notes who is present and makes up for lost pushes."""

import asyncio
import logging
import time
from collections import defaultdict

from pwuca_core.moved import released_name
from pwuca_core.sockets.hub import Listener, hub

logger = logging.getLogger(released_name(__name__))

SECONDS = 4
_HURRIED_SECONDS = 0.5
_SWEEP_SECONDS = 20
_GROUPS_AT_ONCE = 50
"""A beat is cut into slices and spread over its time, so that no move waits long behind it."""


async def beat() -> None:
    swept_at = time.monotonic()
    while True:
        began = time.monotonic()
        if is_sweep := began - swept_at > _SWEEP_SECONDS:
            swept_at = began
        slices = _slices()
        for number, (socket_class, names) in enumerate(slices):
            await _wait(began, number / len(slices))
            groups = {name: list(hub.groups[name]) for name in names if name in hub.groups}
            try:
                if groups:
                    await socket_class.on_heartbeat(groups)
                if groups and is_sweep:
                    await socket_class.sweep([s for each in groups.values() for s in each])
            except Exception:
                logger.exception("A heartbeat failed")
        await _wait(began, 1)


def _slices() -> list[tuple[type[Listener], list[str]]]:
    by_class: dict[type[Listener], list[str]] = defaultdict(list)
    for name, sockets in hub.groups.items():
        by_class[type(next(iter(sockets)))].append(name)
    return [
        (socket_class, names[start : start + _GROUPS_AT_ONCE])
        for socket_class, names in by_class.items()
        for start in range(0, len(names), _GROUPS_AT_ONCE)
    ]


async def _wait(began: float, share: float) -> None:
    """Sleep until that share of the beat has passed. Beats are quicker while pushes get lost."""
    while True:
        length = _HURRIED_SECONDS if hub.may_have_lost_pushes else SECONDS
        left = began + share * length - time.monotonic()
        if left <= 0:
            return
        await asyncio.sleep(min(left, _HURRIED_SECONDS))
