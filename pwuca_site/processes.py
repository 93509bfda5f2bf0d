"""The servers that share this database: whether they can, and noticing a restore."""

import contextlib
import socket
import time
from datetime import timedelta

import redis
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from dictionary import version_caches
from pwuca_core.sockets.hub import hub
from pwuca_site.models import Process

STAMP_SECONDS = 1.5
_GONE_AFTER = timedelta(seconds=5)

_running: list[Process] = []
"""This process, once it is enrolled."""


def describe(host: str, port: int) -> Process:
    return Process(
        name=f"{host}:{port} on {socket.gethostname()}",
        redis_prefix=f"{settings.PWUCA_REDIS_PREFIX}:" if settings.REDIS_URL else "",
        key_digest=salted_hmac("process", "", algorithm="sha256").hexdigest(),
    )


def check_redis() -> None:
    if settings.REDIS_URL:
        try:
            with redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise CommandError(f"Cannot use Redis: {error}") from None


def check_fits(this: Process) -> None:
    if Process._meta.db_table not in connection.introspection.table_names():
        return
    for other in _lately_seen().exclude(pk=this.pk):
        if (conflict := _conflict(this, other)) and _is_alive(other):
            raise CommandError(f"The server at {other} uses this database too. {conflict}")


def local_url() -> str:
    """Where a server on this machine listens, if one does."""
    here = _lately_seen().filter(name__endswith=f" on {socket.gethostname()}").first()
    return f"http://{here.name.split()[0].replace('0.0.0.0', '127.0.0.1')}" if here else ""


def _lately_seen() -> QuerySet[Process]:
    return Process.objects.filter(seen_at__gt=timezone.now() - _GONE_AFTER)


def enrol(this: Process) -> None:
    Process.objects.filter(seen_at__lt=timezone.now() - timedelta(days=7)).delete()
    this.seen_at = timezone.now()
    this.save()
    _running[:] = [this]


def stamp() -> None:
    for this in _running:
        if not Process.objects.filter(pk=this.pk).update(seen_at=timezone.now()):
            # A restore leaves this table empty.
            version_caches.clear()
            if hub.loop:
                hub.loop.call_soon_threadsafe(hub.spawn, hub.restart_sockets())
            enrol(this)


def withdraw() -> None:
    with contextlib.suppress(DatabaseError):
        _running.pop().delete()


def _conflict(this: Process, other: Process) -> str:
    if not (this.redis_prefix and other.redis_prefix):
        return "Several servers need Redis: give them all one REDIS_URL."
    if this.redis_prefix != other.redis_prefix:
        return "Give them all one PWUCA_REDIS_PREFIX."
    if this.key_digest != other.key_digest:
        return "Its secret key differs: give them all one PWUCA_SECRET_KEY."
    return ""


def _is_alive(other: Process) -> bool:
    """Wait to see whether another process stamps its row again: a killed one leaves it behind."""
    while seen_at := _lately_seen().filter(pk=other.pk).values_list("seen_at").first():
        if seen_at != (other.seen_at,):
            return True
        time.sleep(0.2)
    return False
