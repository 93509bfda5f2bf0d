"""Rate limits. They count in the cache, which processes share through Redis."""

import ipaddress
import time
from collections import Counter
from functools import lru_cache

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import ngettext

from accounts.access import visitor
from accounts.models import User
from pwuca_core.addresses import request_address
from pwuca_core.refusals import Refusal

# name: (how many, in how many seconds). Those counted by address leave room for a party.
LIMITS = {
    "guest": (120, 600),
    "form": (1200, 600),
    "lobby": (30, 600),
    "game": (120, 600),
    "event": (30, 600),
    "announcement": (20, 600),
    "roster": (60, 600),
    "wrong_card": (200, 600),
    "friend": (60, 600),
    "challenge": (60, 600),
    "invitation": (120, 600),
    "wrong_code": (100, 600),
    "chat": (20, 20),
    "report": (10, 600),
    "appeal": (20, 600),
    "lookup": (120, 60),
    "upload": (60, 600),
    "export": (20, 600),
    "password": (10, 300),
    "preview": (600, 60),
    "review": (20, 600),
    "replay": (120, 60),
    "subscription": (120, 600),
    "test_push": (10, 600),
    "action": (600, 10),
}

Who = User | str
"""A person, or a network address."""


def who(request: HttpRequest) -> Who:
    return visitor(request) or request_address(request)


def owner(request: HttpRequest) -> str:
    """The name under which this request's work waits in a shared pool."""
    return name_of(who(request))


def spend(name: str, spender: Who) -> None:
    """Count one use, and refuse it if it is past the limit."""
    if not settings.PWUCA_RATE_LIMITS:
        return
    allowed, seconds = LIMITS[name]
    count = _count_here if name == "action" else _count_in_cache
    if count(_key(name, spender), seconds) > allowed:
        raise _too_many(seconds)


def check(name: str, spender: Who) -> None:
    """Refuse if the limit is used up, without counting."""
    allowed, seconds = LIMITS[name]
    if settings.PWUCA_RATE_LIMITS and cache.get(_key(name, spender), 0) >= allowed:
        raise _too_many(seconds)


def _count_in_cache(key: str, seconds: int) -> int:
    try:
        return cache.incr(key)
    except ValueError:
        return 1 if cache.add(key, 1, seconds) else cache.incr(key)


def _count_here(key: str, seconds: int) -> int:
    """Count one use in this process's memory, which spares every move a call to Redis."""
    counts = local_counts(int(time.time() // seconds))
    counts[key] += 1
    return counts[key]


@lru_cache(maxsize=1)
def local_counts(_window: int) -> Counter[str]:
    """This process's counters. Those of earlier windows are dropped."""
    return Counter()


def name_of(spender: Who) -> str:
    """A key that is the same for all who should share one limit, or one turn in a queue."""
    if isinstance(spender, User):
        return f"user{spender.pk}"
    # One IPv6 household holds a whole /64.
    return str(ipaddress.ip_network(f"{spender}/64", strict=False)) if ":" in spender else spender


def _key(name: str, spender: Who) -> str:
    return f"limit:{name}:{name_of(spender)}:{int(time.time() // LIMITS[name][1])}"


def _too_many(window: int) -> Refusal:
    wait = window - int(time.time() % window)
    message = ngettext(
        "That is too many in a short time. Try again in %(count)s second.",
        "That is too many in a short time. Try again in %(count)s seconds.",
        wait,
    )
    refusal = Refusal("rate_limited", message % {"count": wait}, 429)
    refusal.retry_after = wait
    return refusal
