"""A player's record."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from accounts.models import User
from games.kinds import KINDS, stored_kind
from games.kinds.base import Kind
from games.models import Rating, RatingChange, Seat, rating_points
from games.rules.contract import Json

CHART_GAMES = 100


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
    by_kind = {slug: Record(kind, extra=kind.profile(user)) for slug, kind in KINDS.items()}
    decided = user.seats.filter(label="").exclude(result="").order_by("started_at")
    first_wins: dict[str, int] = {}
    best_scores: dict[str, tuple[int, int]] = {}
    for pk, slug, result, score in decided.values_list("pk", "kind", "result", "score"):
        record = by_kind.get(slug) or by_kind.setdefault(slug, Record(stored_kind(slug)))
        record.results[result] += 1
        record.streak = record.streak + 1 if result == "win" else 0
        record.best_streak = max(record.best_streak, record.streak)
        if result == "win":
            first_wins.setdefault(slug, pk)
        if score and score > best_scores.get(slug, (0, 0))[0]:
            best_scores[slug] = score, pk

    for seat in user.seats.filter(pk__in=first_wins.values()):
        day = date_format(localtime(seat.started_at), "SHORT_DATE_FORMAT")
        by_kind[seat.kind].moments.append(Moment("crown", _("First win"), day, seat.game_id))
    for seat in user.seats.filter(pk__in=[pk for _score, pk in best_scores.values()]):
        by_kind[seat.kind].moments.append(Moment("star", _("Best score"), seat.score, seat.game_id))

    changes = defaultdict(list)
    mine = RatingChange.objects.filter(rating__user=user).order_by("pk")
    for rating_id, game_id, change in mine.values_list("rating", "game", "mu_change"):
        changes[rating_id].append((game_id, change))
    for rating in user.ratings.filter(games__gt=0):
        record = by_kind.setdefault(rating.kind, Record(stored_kind(rating.kind)))
        games = [game_id for game_id, _change in changes[rating.pk]]
        points = _points_after([change for _game_id, change in changes[rating.pk]])
        record.rating, record.chart = rating, _chart(points)
        if (peak := max(points)) > points[0]:
            game_id = games[points.index(peak) - 1]
            record.moments.append(Moment("flame", _("Highest rating"), peak, game_id))
    return [record for record in by_kind.values() if record.results or record.extra]


def meetings(user: User, only: User | None = None) -> QuerySet[Any, Any]:
    """A row for each `rival` that `user` has met: who finished ahead, and how often."""
    mine = user.seats.exclude(result="").alias(
        their_rank=F("game__seats__rank"), their_team=F("game__seats__team")
    )
    return (
        mine.annotate(rival=F("game__seats__user"))
        .filter(Q(team=None) | Q(team__lt=F("their_team")) | Q(team__gt=F("their_team")))
        .filter(Q(rival=only.pk) if only else Q(rival__lt=user.pk) | Q(rival__gt=user.pk))
        .values("rival")
        .annotate(
            games=Count("pk"),
            ahead=Count("pk", filter=Q(rank__lt=F("their_rank"))),
            behind=Count("pk", filter=Q(rank__gt=F("their_rank"))),
            level=F("games") - F("ahead") - F("behind"),
            latest=Max("started_at"),
        )
    )


def head_to_head(user: User, only: User | None = None) -> list[Json]:
    """The meetings with the accounts that `user` has met most."""
    most_met = list(meetings(user, only).order_by("-games", "rival")[:30])
    accounts = User.objects.registered().in_bulk([row["rival"] for row in most_met])
    return [
        {**row, "rival": accounts[row["rival"]]} for row in most_met if row["rival"] in accounts
    ][:10]


def _points_after(changes: list[float]) -> list[int]:
    """The first rating, and the one after each change."""
    return [rating_points(mu) for mu in accumulate(changes, initial=25.0)]


def _chart(history: list[int]) -> Chart:
    values = history[-CHART_GAMES:]
    low, high = min(values), max(values)
    points = (
        f"{4 + 292 * index // (len(values) - 1)},{76 - 72 * (value - low) // (high - low or 1)}"
        for index, value in enumerate(values)
    )
    return Chart(" ".join(points), low, high)
