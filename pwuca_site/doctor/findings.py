"""What a check found."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext, gettext_noop

TIMEOUT = 4
"""Seconds that a check waits for another server."""
_TITLES = {
    "address": gettext_noop("Address"),
    "proxy": gettext_noop("Proxy"),
    "socket": gettext_noop("Sockets"),
    "mail": gettext_noop("Mail"),
    "push": gettext_noop("Push"),
    "sign_in": gettext_noop("Signing in"),
    "database": gettext_noop("Database"),
    "disk": gettext_noop("Disk"),
    "backup": gettext_noop("Backups"),
}
CHECKS = list(_TITLES)


@dataclass(frozen=True)
class Finding:
    check: str
    level: Literal["ok", "warning", "problem"]
    text: str

    @property
    def title(self) -> str:
        return gettext(_TITLES[self.check])


def ok(check: str, text: str, **values: object) -> Finding:
    return Finding(check, "ok", text % values)


def warning(check: str, text: str, **values: object) -> Finding:
    return Finding(check, "warning", text % values)


def problem(check: str, text: str, **values: object) -> Finding:
    return Finding(check, "problem", text % values)


def cause(error: Exception) -> str:
    return " ".join(str(error).split())[:200] or type(error).__name__
