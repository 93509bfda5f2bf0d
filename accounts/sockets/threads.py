"""Running database work for the event loop."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

# Channels would run all of it on one thread, where a slow call stalls every table. There are more
# threads here than the dictionary lets wait for its API, so some are always free.
_pool = ThreadPoolExecutor(max_workers=96, thread_name_prefix="pwuca")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def work() -> T:
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    # The context carries the caller's language along.
    context = contextvars.copy_context()
    return await asyncio.get_running_loop().run_in_executor(_pool, context.run, work)
