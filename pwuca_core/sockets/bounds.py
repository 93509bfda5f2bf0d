"""How many sockets someone may hold, and how fast each may send."""

import time
from collections import Counter

from django.conf import settings
from django.utils.translation import gettext as _

from pwuca_core import metrics
from pwuca_core.refusals import Refusal

MESSAGES_PER_SECOND = 60
BURST = 200
MAX_FOR_A_PERSON = 100
MAX_FOR_AN_ADDRESS = 2000

_held: Counter[str | int] = Counter()
"""Open sockets, by address and by user id."""


class Allowance:
    """One socket's place in this process, and the messages that it may still send."""

    __slots__ = ("_at", "_holders", "_kind", "_left")

    def __init__(self, kind: str, address: str, user_id: int | None) -> None:
        limits: dict[str | int, int] = {address: MAX_FOR_AN_ADDRESS}
        if user_id:
            limits[user_id] = MAX_FOR_A_PERSON
        if settings.PWUCA_RATE_LIMITS and any(_held[who] >= most for who, most in limits.items()):
            metrics.DROPPED.labels("too_many").inc()
            raise Refusal("too_many_sockets", _("Too many pages are open. Close some."), 429)
        self._kind, self._holders = kind, tuple(limits)
        self._left, self._at = float(BURST), time.monotonic()
        _held.update(self._holders)
        metrics.SOCKETS.labels(kind).inc()

    def give_back(self) -> None:
        metrics.SOCKETS.labels(self._kind).dec()
        for who in self._holders:
            _held[who] -= 1
            if not _held[who]:
                del _held[who]

    def spend(self) -> None:
        if settings.PWUCA_RATE_LIMITS:
            now = time.monotonic()
            earned = (now - self._at) * MESSAGES_PER_SECOND
            self._left, self._at = min(BURST, self._left + earned) - 1, now

    @property
    def is_overdrawn(self) -> bool:
        return self._left < 0

    @property
    def is_flooding(self) -> bool:
        return self._left < -BURST
