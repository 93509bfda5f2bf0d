"""What runs in a worker process. It loads no Django, which bots have no use for."""

import ctypes
import multiprocessing
import os
import platform
import signal
import sys
import threading
import traceback
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any


def serve(pipe: Connection, max_bytes: int | None) -> None:
    """Answer each (function, arguments) with (result, error)."""
    # Workers yield to serving, and one thread each keeps numpy off the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if max_bytes and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (max_bytes, max_bytes))
    has_glibc = platform.libc_ver()[0] == "glibc"
    while True:
        try:
            pipe.send(_outcome(pipe.recv()))
        except (EOFError, ConnectionError):
            return
        if has_glibc:
            # Making a table frees tens of megabytes, which glibc would otherwise keep.
            ctypes.CDLL(None).malloc_trim(0)


def call_by_name(module: str, function: str, *args: Any) -> Any:
    """For a function whose module the server should not have to load."""
    return getattr(import_module(module), function)(*args)


def _outcome(job: tuple[Any, tuple[Any, ...]]) -> tuple[Any, Exception | None]:
    function, args = job
    try:
        return function(*args), None
    except MemoryError:
        return None, MemoryError()
    except Exception as error:
        error.add_note(traceback.format_exc())  # Pickling drops the traceback.
        return None, error.with_traceback(None)


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
