"""A player's streaks and guess distribution."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.archive import totals
from games.kinds.days import is_over_everywhere
from games.kinds.fiveletters.models import WordAttempt
from games.rules.contract import Json
from games.rules.fiveletters.model import LANGUAGE_NAMES, MOST_TRIES

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Bar:
    guesses: int
    count: int
    percent_of_longest: int


@dataclass
class Record:
    daily_language: str | None
    """None for practice and races, in any language."""
    played: int = 0
    solved_in: Counter[int] = field(default_factory=Counter)
    streak: int = 0
    best_streak: int = 0
    last_day: date | None = None

    def add(self, solved_in: int | None, day: date | None) -> None:
        if day and self.last_day != day - _DAY:
            self.streak = 0
        self.last_day = day
        self.played += 1
        self.streak = self.streak + 1 if solved_in else 0
        self.best_streak = max(self.best_streak, self.streak)
        if solved_in:
            self.solved_in[solved_in] += 1

    @property
    def current_streak(self) -> int:
        """A daily streak lasts while the next day's word can still be started."""
        return 0 if self.last_day and is_over_everywhere(self.last_day + _DAY) else self.streak

    @property
    def title(self) -> str:
        if self.daily_language is None:
            return _("Practice and races")
        return _("Daily word: %(language)s") % {"language": _(LANGUAGE_NAMES[self.daily_language])}

    @property
    def percent_solved(self) -> int:
        return round(100 * self.solved_in.total() / (self.played or 1))

    @property
    def bars(self) -> list[Bar]:
        longest = max(self.solved_in.values(), default=1)
        return [
            Bar(guesses, self.solved_in[guesses], 100 * self.solved_in[guesses] // longest)
            for guesses in range(1, MOST_TRIES + 1)
        ]


def dailies_of(user: User) -> QuerySet[WordAttempt]:
    # As a range, so that the index skips their practice games.
    return user.word_attempts.filter(daily__gt=0)


def records_of(user: User) -> dict[str | None, Record]:
    """One for each daily language that the user has played, and one for all other games."""
    records: dict[str | None, Record] = {language: Record(language) for language in LANGUAGE_NAMES}
    # Dailies are read whole, since yesterday's can end after today's. There is one a day.
    dailies = dailies_of(user).filter(is_finished=True).order_by("daily__day")
    for language, day, solved_in in dailies.values_list(
        "daily__language", "daily__day", "solved_in"
    ):
        records[language].add(solved_in, day)
    records[None] = _practice(totals.tally_of(user, "fiveletters").own)
    return {language: record for language, record in records.items() if record.played}


def add_practice(sums: Mapping[int, Json], games: Q) -> None:
    """See `Kind.add_up`."""
    records = {user_id: _practice(own) for user_id, own in sums.items()}
    attempts = WordAttempt.objects.filter(games, user__in=sums, daily=None, is_finished=True)
    for user_id, solved_in in attempts.order_by("pk").values_list("user", "solved_in"):
        records[user_id].add(solved_in, None)
    for user_id, record in records.items():
        sums[user_id].update(
            played=record.played,
            solved_in=list(record.solved_in.items()),  # JSON's keys cannot be numbers.
            streak=record.streak,
            best_streak=record.best_streak,
        )


def _practice(sums: Json) -> Record:
    record = Record(None, **sums)
    record.solved_in = Counter(dict(sums.get("solved_in", ())))
    return record
