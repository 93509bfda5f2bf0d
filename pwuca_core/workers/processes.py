"""A pool whose jobs run in worker processes, so that they never hold the server's interpreter."""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar, cast

from pwuca_core.workers import child
from pwuca_core.workers.pool import Pool

T = TypeVar("T")

_stopping = threading.Event()


class ProcessPool(Pool):
    """Each thread has one process, which starts when first needed and again after it ends.

    Functions, arguments and results are pickled. A job that passes `seconds` raises `TimeoutError`,
    one that passes `max_bytes` (on Linux) `MemoryError`, and one whose process dies
    `BrokenProcessPool`.
    """

    def __init__(
        self, name: str, size: int, *, seconds: float, max_bytes: int | None = None, **limits: int
    ) -> None:
        super().__init__(name, size, **limits)
        self._seconds, self._max_bytes = seconds, max_bytes
        self._own = threading.local()

    def _execute(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        if _stopping.is_set():
            raise BrokenProcessPool("The server is stopping.")
        own = self._own
        if not (hasattr(own, "process") and own.process.is_alive()):
            self._start_process()
        try:
            own.pipe.send((function, args))
            result, error = own.pipe.recv() if own.pipe.poll(self._seconds) else (None, _LATE)
        except (EOFError, OSError):
            result, error = None, BrokenProcessPool("A worker process ended.")
        if error is _LATE or isinstance(error, MemoryError | BrokenProcessPool):
            own.process.kill()
            own.process.join()
        if error is _LATE:
            raise TimeoutError(f"A job of {self._name} took over {self._seconds} seconds.")
        if error:
            raise error
        return cast(T, result)

    def _start_process(self) -> None:
        # Not forked: a copy of a process with threads and open sockets is unsafe.
        context = multiprocessing.get_context("spawn")
        self._own.pipe, theirs = context.Pipe()
        process = context.Process(target=child.serve, args=(theirs, self._max_bytes), daemon=True)
        with theirs:
            process.start()
        self._own.process = process


_LATE = TimeoutError()


def stop_all() -> None:
    """End every worker process. Their jobs raise `BrokenProcessPool`."""
    _stopping.set()
    for process in multiprocessing.active_children():
        process.terminate()
