"""Worker processes, so that thinking never holds the server's interpreter."""

import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

from django.conf import settings

from accounts.sockets.threads import make_way
from games.bots import worker

_stopping = threading.Event()


class Workers:
    """They start when first needed, and again if one dies.

    Each game has its own, so that no game's thinking delays another's or adds to its memory.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._lock = threading.Lock()
        self._pools: dict[str, ProcessPoolExecutor] = {}

    def call(self, module: str, function: str, *args: Any) -> Any:
        """Waits for the result. The arguments and the result are pickled."""
        if _stopping.is_set():
            raise BrokenProcessPool("The server is stopping.")
        with self._lock:
            # Not forked: a copy of a process with threads and open sockets is unsafe.
            context = multiprocessing.get_context("spawn")
            if module not in self._pools:
                self._pools[module] = ProcessPoolExecutor(self._count, context, worker.start)
            pool = self._pools[module]
        make_way()
        try:
            return pool.submit(worker.call, module, function, *args).result()
        except BrokenProcessPool:
            with self._lock:
                if self._pools.get(module) is pool:
                    del self._pools[module]
            raise


def stop() -> None:
    """End all thinking. A bot's turn comes round again, and a review is asked for again."""
    _stopping.set()
    for child in multiprocessing.active_children():
        child.terminate()


def tables_folder() -> Path:
    folder = Path(settings.PWUCA_TABLES_DIR)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
