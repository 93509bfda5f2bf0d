"""What runs in a worker process."""

import multiprocessing
import os
import signal
import threading
from importlib import import_module
from typing import Any


def start() -> None:
    # Thinking yields to serving, and one thread each keeps numpy off the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def call(module: str, function: str, *args: Any) -> Any:
    return getattr(import_module(module), function)(*args)


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
