"""Scratch servers, and what they use."""

import contextlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator

import psutil

from tests.support.processes import is_listening, wait_until
from tests.support.server import ROOT, Server

# As in production: limits are on, and a proxy names each player's address.
_SETTINGS = {"PWUCA_RATE_LIMITS": "true", "PWUCA_PROXIES": "1", "DATABASE_URL": "", "REDIS_URL": ""}


@contextlib.contextmanager
def site(**env: str) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Server(folder, **_SETTINGS | env)) as server,
    ):
        # The first start migrates and compresses, and would keep that memory.
        server.start().kill()
        yield server.start()
        assert " ERROR " not in server.log, server.log


@contextlib.contextmanager
def baseline(name: str) -> Iterator[Server]:
    """Stock Daphne with that module's application, on a database of the site's."""
    with site() as server:
        server.kill()
        application = f"benchmarks.speed.{name}:application"
        command = [sys.executable, "-m", "daphne", "-v0", "-p", str(server.port), application]
        server.process = subprocess.Popen(command, cwd=ROOT, env=server.env)
        wait_until(lambda: is_listening(server.port))
        yield server


@contextlib.contextmanager
def busy_core(at_most_seconds: int) -> Iterator[None]:
    spin = f"import time\nwhile time.process_time() < {at_most_seconds}: pass"
    with subprocess.Popen([sys.executable, "-c", spin]) as process:
        try:
            yield
        finally:
            process.kill()


def cpu_ms(process: subprocess.Popen[bytes]) -> float:
    """User and system time, with that of its children."""
    parent = psutil.Process(process.pid)
    return 1000 * sum(sum(each.cpu_times()[:4]) for each in [parent, *parent.children()])


def stolen_seconds() -> float:
    """For how long a virtual machine's host has withheld each core. Only Linux tells."""
    return getattr(psutil.cpu_times(), "steal", 0.0) / (psutil.cpu_count() or 1)


def memory_mb(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6
