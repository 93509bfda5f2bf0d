"""Who is at a table or in a lobby, and when they last were.

A row's `seen_at` is written as its person comes and as they go. In between, heartbeats stamp the
cache, so that staying costs the database nothing. The later of the two counts.
"""

import time
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, TypeVar

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

PRESENCE = timedelta(seconds=10)
"""Someone counts as present for this long after a heartbeat saw their socket."""
_KEPT_SECONDS = 24 * 3600
"""Only a process that died leaves stamps behind."""
_SINCE = "presence-since"
_REFILL_SECONDS = 5
"""More than a heartbeat."""


class Attendee:
    """For a model whose rows come and go."""

    seen_at: Any

    @property
    def presence_key(self) -> str:
        raise NotImplementedError

    @cached_property
    def _stamped_at(self) -> datetime | None:
        return stamps([self.presence_key]).get(self.presence_key)

    @property
    def last_seen(self) -> datetime | None:
        """None if they never came."""
        return latest(self.seen_at, self._stamped_at)

    @property
    def is_present(self) -> bool:
        return is_recent(self.last_seen)


A = TypeVar("A", bound=Attendee)


def looked_up(rows: Iterable[A]) -> list[A]:
    """The rows, whose presence is now known from one call to the cache."""
    rows = list(rows)
    found = stamps(row.presence_key for row in rows)
    for row in rows:
        row._stamped_at = found.get(row.presence_key)
    return rows


def latest(seen_at: datetime | None, stamped_at: datetime | None) -> datetime | None:
    return seen_at and max(seen_at, stamped_at or seen_at)


def is_recent(seen: datetime | None) -> bool:
    return seen is not None and timezone.now() - seen < PRESENCE


def stamp(keys: Iterable[str]) -> None:
    if now_here := dict.fromkeys(keys, time.time()):
        cache.set_many(now_here, _KEPT_SECONDS)


def unstamp(keys: Iterable[str]) -> None:
    cache.delete_many(list(keys))


def stamps(keys: Iterable[str]) -> dict[str, datetime]:
    if not (keys := list(keys)):
        return {}
    found, now = cache.get_many([_SINCE, *keys]), time.time()
    since = found.pop(_SINCE, None)
    if settings.REDIS_URL and (since is None or abs(now - since) < _REFILL_SECONDS):
        # Redis is away, or has only just come back empty. Nobody must lose a seat or a vote by it.
        cache.add(_SINCE, now, None)
        found = dict.fromkeys(keys, now)
    return {key: datetime.fromtimestamp(at, UTC) for key, at in found.items()}
