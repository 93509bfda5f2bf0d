"""Logs that are safe to pass on, and that an outage does not flood."""

import logging
import re
import time
from concurrent.futures import BrokenExecutor

from django.db import InterfaceError, OperationalError
from redis import RedisError

_SECRETS = [
    # A path or a query may be an invitation, a watch key or a link that signs someone in.
    (r"\b(path|uri)=b?(['\"]?)/[^\s>]*", r"\1=…"),
    (r"(?<=\S)\?\w+=[^\s'\"]*", "?…"),
    (r"\bpwuca_[\w-]{40,}", "pwuca_…"),
    (r"://([^\s:/@]*):[^\s@]*@", r"://\1:…@"),
    # PostgreSQL and pydantic quote the row or the state that they object to.
    (r"(?m)^(DETAIL|CONTEXT|LINE \d+): .*", r"\1: …"),
    (r"input_value=.*, input_type", "input_value=…, input_type"),
]
_OUTAGES = (OperationalError, InterfaceError, RedisError, BrokenExecutor)
_ONLY_OUTAGES = ("accounts.sockets.hub", "pwuca_site.cache", "psycopg", "pwuca_core.origins")
"""Loggers whose warnings all mean that a service is away, or that anyone can set off."""
_QUIET_SECONDS = 10


class Scrubbing(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        if len(path := getattr(request, "path", "")) > 1:
            match = getattr(request, "resolver_match", None)
            logged = path.encode("unicode_escape").decode("ascii")
            text = text.replace(logged, f"/{match.route}" if match else "/…")
        for pattern, replacement in _SECRETS:
            text = re.sub(pattern, replacement, text)
        return text


class BriefOutages(logging.Filter):
    """Turns a service's absence into one line, every ten seconds for each thing that it stops."""

    def __init__(self) -> None:
        super().__init__()
        self._told_at: dict[tuple[str, str], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        is_warning = record.levelno == logging.WARNING and record.name.startswith(_ONLY_OUTAGES)
        if not (is_warning or isinstance(error, _OUTAGES)):
            return True
        key, now = (record.name, str(record.msg)), time.monotonic()
        if now - self._told_at.get(key, -_QUIET_SECONDS) < _QUIET_SECONDS:
            return False
        self._told_at[key] = now
        if error:
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            record.msg, record.args = f"{record.getMessage()} ({cause})", ()
            record.exc_info = record.exc_text = None
        return True
