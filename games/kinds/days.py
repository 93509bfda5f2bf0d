"""Whose day it is. The server's clock decides, in the time zone that the browser names."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from typing import Literal

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from pwuca_core.times import zone_named

_FURTHEST_BEHIND = timedelta(hours=12)

_STATE_LABELS = {
    "new": _("Not played yet"),
    "going": _("In progress"),
    "solved": _("Solved"),
    "missed": _("Not solved"),
}


@dataclass(frozen=True)
class Daily:
    """How one person stands with a game's puzzle of the day."""

    title: StrOrPromise
    url: str
    """A POST to it, with the browser's `zone`, opens the puzzle."""
    state: Literal["new", "going", "solved", "missed"] = "new"
    streak: int = 0

    @classmethod
    def of(
        cls, title: StrOrPromise, url: str, day: date, solved: set[date], has_ended: bool | None
    ) -> "Daily":
        """`solved` has the days whose puzzle was. `has_ended` is None if today's is not begun."""
        if day in solved:
            return cls(title, url, "solved", _run_up_to(day, solved))
        if has_ended:
            return cls(title, url, "missed")
        streak = _run_up_to(day - timedelta(days=1), solved)
        return cls(title, url, "new" if has_ended is None else "going", streak)

    @property
    def state_label(self) -> StrOrPromise:
        return _STATE_LABELS[self.state]


@dataclass(frozen=True)
class DailyResult:
    """How someone did at a daily that they have finished. It gives nothing of the answer away."""

    title: str
    """Translated. A game with several puzzles a day gives each a title of its own."""
    user_id: int
    tries: int | None
    """None if they did not solve it."""


def _run_up_to(last: date, days: set[date]) -> int:
    return next(back for back in count() if last - timedelta(days=back) not in days)


def today_in(zone: str) -> date:
    """The date in a time zone, or in UTC if the browser hides its zone or names an unknown one."""
    return timezone.now().astimezone(zone_named(zone)).date()


def is_over_everywhere(day: date) -> bool:
    return day < (timezone.now() - _FURTHEST_BEHIND).date()
