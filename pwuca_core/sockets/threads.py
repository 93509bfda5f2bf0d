"""Running database work for the event loop."""

import asyncio
import time
from collections.abc import Callable
from functools import cache
from typing import ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from prometheus_client import Counter, Histogram

from pwuca_core import metrics
from pwuca_core.moved import released_name
from pwuca_core.workers.pool import Pool

P = ParamSpec("P")
T = TypeVar("T")

# Channels would run all of it on one thread, where a slow call stalls every table. There are more
# threads here than the dictionary lets wait for its API, so some are always free.
_THREADS = 96
# A backlog waits here, in order. More at once would only fight over the interpreter, and on SQLite
# over its one write lock.
_AT_ONCE = 4 if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" else 8
_database = Pool("database", _AT_ONCE, spare=_THREADS - _AT_ONCE)


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    seconds, queries = _meters(function.__module__, function.__name__)

    def work() -> T:
        metrics.queries_of_this_work.set(queries)
        return function(*args, **kwargs)

    started = time.perf_counter()
    try:
        return await asyncio.wrap_future(_database.submit(work))
    finally:
        seconds.observe(time.perf_counter() - started)


@cache
def _meters(module: str, name: str) -> tuple[Histogram, Counter]:
    label = released_name(module, name.lstrip("_"))
    return metrics.WORK.labels(label), metrics.QUERIES.labels(label)
