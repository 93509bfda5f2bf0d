"""The ways to run the site, each with the faults that it can suffer."""

import contextlib
import resource
import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tests.support.server import Server
from tests.support.services import Nginx, PgBouncer, Postgres, Redis
from tests.support.stand_in import NOT_FOUND, StandIn, reply

Fault = Callable[[float], None]
"""Lasts for that many seconds."""


@dataclass
class Site:
    url: str
    servers: list[Server]
    faults: dict[str, Fault]
    dictionary: StandIn
    proxy: Nginx | None = None


@contextlib.contextmanager
def single(folder: Path, like: Server | None = None) -> Iterator[Site]:
    """One process on SQLite."""
    with contextlib.ExitStack() as stack:
        dictionary = stack.enter_context(contextlib.closing(StandIn()))
        server = Server(folder, like, DATABASE_URL="", REDIS_URL="", **_settings(dictionary))
        stack.callback(server.close)
        faults = {
            "the dictionary stalls": _stall(dictionary),
            "the server is killed": _kill(server),
            "writes fail": _fail_writes(server),
        }
        yield Site(server.start().url, [server], faults, dictionary)


@contextlib.contextmanager
def cluster(
    folder: Path, like: Server | None = None, processes: int = 2, has_pooler: bool = False
) -> Iterator[Site]:
    """Several processes behind nginx with TLS, on PostgreSQL and Redis."""
    with contextlib.ExitStack() as stack:
        dictionary = stack.enter_context(contextlib.closing(StandIn()))
        stack.callback((postgres := Postgres().start()).close)
        stack.callback((redis := Redis().start()).stop)
        database_url = postgres.url
        if has_pooler:
            stack.callback((pooler := PgBouncer(postgres).start()).stop)
            database_url = pooler.url
        nginx = Nginx(folder / "nginx")
        shared = _settings(dictionary) | {
            "DATABASE_URL": database_url,
            "REDIS_URL": redis.url,
            "PWUCA_REDIS_PREFIX": "drill",
            "PWUCA_SECRET_KEY": secrets.token_hex(32),
            "PWUCA_URL": nginx.url,
        }
        servers = [Server(folder / str(number), like, **shared) for number in range(processes)]
        # Together, on an empty database: one migrates and the others wait.
        for server in servers:
            stack.callback(server.close)
            server.launch()
        stack.callback(nginx.start(*(server.wait() for server in servers)).stop)
        faults = {
            "the dictionary stalls": _stall(dictionary),
            "one server is killed": _kill(servers[0]),
            "Redis restarts": _restart(redis),
            "PostgreSQL restarts": _restart(postgres),
        }
        yield Site(nginx.url, servers, faults, dictionary, nginx)


def _settings(dictionary: StandIn) -> dict[str, str]:
    return {
        "PWUCA_DICTIONARY_URL": dictionary.url,
        "PWUCA_RATE_LIMITS": "true",
        "PWUCA_PROXIES": "1",
    }


def _kill(server: Server) -> Fault:
    def fault(seconds: float) -> None:
        server.kill()
        time.sleep(seconds)
        server.start()

    return fault


def _restart(service: Redis | Postgres) -> Fault:
    def fault(seconds: float) -> None:
        service.stop()
        time.sleep(seconds)
        service.start()

    return fault


def _fail_writes(server: Server) -> Fault:
    def fault(seconds: float) -> None:
        pid, limit = server.process.pid, resource.RLIMIT_FSIZE
        was = resource.prlimit(pid, limit)
        resource.prlimit(pid, limit, (1, was[1]))
        time.sleep(seconds)
        resource.prlimit(pid, limit, was)

    return fault


def _stall(dictionary: StandIn) -> Fault:
    def fault(seconds: float) -> None:
        dictionary.released.clear()
        dictionary.otherwise = dictionary.held(reply(404, NOT_FOUND))
        time.sleep(seconds)
        dictionary.released.set()

    return fault
