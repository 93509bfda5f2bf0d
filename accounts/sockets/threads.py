"""Running database work for the event loop."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import translation
from prometheus_client import Counter, Histogram

from accounts import metrics

P = ParamSpec("P")
T = TypeVar("T")

# Channels would run all of it on one thread, where a slow call stalls every table. There are more
# threads here than the dictionary lets wait for its API, so some are always free.
_room = asyncio.Semaphore(96)
# A stack: the thread that ran last has its connection's pages and statements at hand.
_idle: list[ThreadPoolExecutor] = []


def release_connection() -> None:
    """Call when a pooled thread is done or must wait, so that it does not drain PostgreSQL's pool.

    SQLite has no pool, and the thread keeps its connection for next time.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    seconds, queries = _meters(function.__module__, function.__name__)
    language = translation.get_language()

    def work() -> T:
        metrics.queries_of_this_work.set(queries)
        if language != settings.LANGUAGE_CODE:
            translation.activate(language or settings.LANGUAGE_CODE)
        try:
            return function(*args, **kwargs)
        finally:
            release_connection()

    # A context of its own, so that the language ends with the work.
    context, started = contextvars.Context(), time.perf_counter()
    async with _room:
        thread = _idle.pop() if _idle else ThreadPoolExecutor(1, thread_name_prefix="pwuca")
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, context.run, work)
        finally:
            _idle.append(thread)
            seconds.observe(time.perf_counter() - started)


@cache
def _meters(module: str, name: str) -> tuple[Histogram, Counter]:
    label = f"{module}.{name.lstrip('_')}"
    return metrics.WORK.labels(label), metrics.QUERIES.labels(label)
