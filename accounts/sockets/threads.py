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
_THREADS = 96
_room = asyncio.Semaphore(_THREADS)
# A stack: the thread that ran last has its connection's pages and statements at hand.
_idle: list[ThreadPoolExecutor] = []
# SQLite's writers poll for the lock, so in a crowd of them newcomers win and the rest starve.
# A backlog therefore waits here, in order. PostgreSQL's pool keeps a queue of its own.
_turns = asyncio.Semaphore(4 if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" else _THREADS)


class _Turn:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._is_over = False

    def end(self) -> None:
        if not self._is_over:
            self._is_over = True
            _turns.release()


_turn: contextvars.ContextVar[_Turn] = contextvars.ContextVar("turn")


def make_way() -> None:
    """Call before waiting for anything but the database, so that other work can go on."""
    _release_connection()
    if turn := _turn.get(None):
        turn.loop.call_soon_threadsafe(turn.end)


def _release_connection() -> None:
    """SQLite has no pool, and the thread keeps its connection for next time."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    seconds, queries = _meters(function.__module__, function.__name__)
    language = translation.get_language()

    def work() -> T:
        _turn.set(turn)
        metrics.queries_of_this_work.set(queries)
        if language != settings.LANGUAGE_CODE:
            translation.activate(language or settings.LANGUAGE_CODE)
        try:
            return function(*args, **kwargs)
        finally:
            _release_connection()

    # A context of its own, so that the language ends with the work.
    context, turn, started = contextvars.Context(), _Turn(), time.perf_counter()
    async with _room:
        await _turns.acquire()
        thread = _idle.pop() if _idle else ThreadPoolExecutor(1, thread_name_prefix="pwuca")
        try:
            return await turn.loop.run_in_executor(thread, context.run, work)
        finally:
            _idle.append(thread)
            turn.end()
            seconds.observe(time.perf_counter() - started)


@cache
def _meters(module: str, name: str) -> tuple[Histogram, Counter]:
    label = f"{module}.{name.lstrip('_')}"
    return metrics.WORK.labels(label), metrics.QUERIES.labels(label)
