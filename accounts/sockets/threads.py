"""Running database work for the event loop."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")

# Channels would run all of it on one thread, where a slow call stalls every table. There are more
# threads here than the dictionary lets wait for its API, so some are always free.
_pool = ThreadPoolExecutor(max_workers=96, thread_name_prefix="pwuca")


def release_connection() -> None:
    """Call when a pooled thread is done or must wait, so that it does not drain PostgreSQL's pool.

    SQLite has no pool, and the thread keeps its connection for next time.
    """
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def work() -> T:
        try:
            return function(*args, **kwargs)
        finally:
            release_connection()

    # The context carries the caller's language along.
    context = contextvars.copy_context()
    return await asyncio.get_running_loop().run_in_executor(_pool, context.run, work)
