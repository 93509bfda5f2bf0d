"""A game's clock and its arithmetic, which reads no time of its own. See docs/lobbies.md."""

from dataclasses import dataclass, fields
from typing import Self

from django.utils.translation import gettext, ngettext

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
SLOW_FROM_SECONDS = 4 * HOUR
"""A clock that lets one turn take this long is not played in one sitting."""
LIMITS = {
    "turn_seconds": (2, 14 * DAY),
    "bank_seconds": (1, 14 * DAY),
    "increment_seconds": (0, DAY),
    "overtime_seconds": (0, HOUR),
}


@dataclass(frozen=True)
class Clock:
    """A turn spends its own time first, then the player's bank, and then their overtime."""

    turn_seconds: int | None = None
    bank_seconds: int | None = None
    increment_seconds: int | None = None
    overtime_seconds: int | None = None

    @classmethod
    def of(cls, holder: object) -> Self:
        """From anything that has the four as attributes."""
        return cls(*(getattr(holder, each.name) for each in fields(cls)))

    @property
    def longest_turn(self) -> int:
        """In seconds, with a full bank. 0 when there is no clock."""
        return (self.turn_seconds or 0) + (self.bank_seconds or 0)

    @property
    def is_slow(self) -> bool:
        return self.longest_turn >= SLOW_FROM_SECONDS

    @property
    def is_live(self) -> bool:
        """With no clock, a game is neither live nor slow."""
        return 0 < self.longest_turn < SLOW_FROM_SECONDS

    def allowance(self, bank: float) -> float:
        """The seconds from the start of a turn until a player with `bank` has lost."""
        return (self.turn_seconds or 0) + bank + (self.overtime_seconds or 0)

    def bank_after(self, bank: float, to_deadline: float, has_moved: bool) -> float:
        """What is left of `bank` when a turn ends that long before its deadline.

        It is below 0 in overtime, which earns no increment. Counting back from the deadline
        leaves out whatever moved it: a pause, or an outage.
        """
        left = min(bank, max(to_deadline, 0) - (self.overtime_seconds or 0))
        return round(left + (self.increment_seconds or 0) * (has_moved and left > 0), 3)

    @property
    def description(self) -> str:
        if not self.longest_turn:
            return gettext("No clock")
        parts = [
            (self.turn_seconds, gettext("%(time)s a turn")),
            (
                self.bank_seconds,
                gettext("a bank of %(time)s") if self.turn_seconds else gettext("%(time)s each"),
            ),
            (self.increment_seconds, gettext("plus %(time)s a move")),
            (self.overtime_seconds, gettext("%(time)s of overtime")),
        ]
        return ", ".join(text % {"time": duration(seconds)} for seconds, text in parts if seconds)


def duration(seconds: int) -> str:
    """In the largest unit that divides it."""
    if seconds % DAY == 0:
        text = ngettext("%(count)s day", "%(count)s days", count := seconds // DAY)
    elif seconds % HOUR == 0:
        text = ngettext("%(count)s hour", "%(count)s hours", count := seconds // HOUR)
    elif seconds % MINUTE == 0:
        text = ngettext("%(count)s minute", "%(count)s minutes", count := seconds // MINUTE)
    else:
        text = ngettext("%(count)s second", "%(count)s seconds", count := seconds)
    return text % {"count": count}
