"""A player's record."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from accounts.models import User
from games.archive import totals
from games.archive.counting import CHART_GAMES, Tally
from games.kinds import KINDS, stored_kind
from games.kinds.base import Kind
from games.models import Rating, Seat
from games.rules.contract import Json


@dataclass
class Record:
    kind: Kind
    results: Counter[str] = field(default_factory=Counter)
    streak: int = 0
    best_streak: int = 0
    rating: Rating | None = None
    chart: "Chart | None" = None
    extra: Json | None = None
    moments: list["Moment"] = field(default_factory=list)

    @property
    def tally(self) -> dict[str, int]:
        return {result: self.results[result] for result in Seat.Result.values}


@dataclass(frozen=True)
class Chart:
    """A line in a box of 300 by 80."""

    points: str
    low: int
    high: int


@dataclass(frozen=True)
class Moment:
    icon: str
    title: str
    value: object
    game_id: str


def records(user: User) -> list[Record]:
    by_kind = totals.of(user).by_kind
    ratings = {rating.kind: rating for rating in user.ratings.filter(games__gt=0)}
    found = []
    for slug in dict.fromkeys([*KINDS, *by_kind]):
        kind, tally = stored_kind(slug), Tally(**by_kind.get(slug, {}))
        record = Record(
            kind,
            Counter(tally.results),
            tally.streak,
            tally.best_streak,
            ratings.get(slug),
            _chart(tally.recent_ratings) if tally.recent_ratings[1:] else None,
            kind.profile(user),
            _moments(tally),
        )
        if record.results or record.extra:
            found.append(record)
    return found


def head_to_head(user: User, only: User | None = None) -> list[Json]:
    """The meetings with the accounts that `user` has met most."""
    met = totals.rivalries_of(user)
    most_met = list((met.filter(rival=only) if only else met).order_by("-games", "rival")[:30])
    accounts = User.objects.registered().in_bulk([row["rival"] for row in most_met])
    return [
        {**row, "rival": accounts[row["rival"]]} for row in most_met if row["rival"] in accounts
    ][:10]


def _moments(tally: Tally) -> list[Moment]:
    moments = []
    if tally.first_win:
        game_id, began = tally.first_win
        day = date_format(localtime(datetime.fromisoformat(began)), "SHORT_DATE_FORMAT")
        moments.append(Moment("crown", _("First win"), day, game_id))
    if tally.best_score:
        game_id, score = tally.best_score
        moments.append(Moment("star", _("Best score"), score, game_id))
    if tally.highest_rating:
        game_id, points = tally.highest_rating
        moments.append(Moment("flame", _("Highest rating"), points, game_id))
    return moments


def _chart(history: list[int]) -> Chart:
    values = history[-CHART_GAMES:]
    low, high = min(values), max(values)
    points = (
        f"{4 + 292 * index // (len(values) - 1)},{76 - 72 * (value - low) // (high - low or 1)}"
        for index, value in enumerate(values)
    )
    return Chart(" ".join(points), low, high)
