"""Adding games up, in memory. One game and a whole history go through the same functions.

Each takes `games`, a filter for any model that has a `game`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, F, Max, Q

from games.archive.models import Rivalry, Totals
from games.kinds import KINDS
from games.models import RatingChange, Seat, rating_points
from games.rules.contract import Json

CHART_GAMES = 100


@dataclass
class Tally:
    """One person's games of one Kind, taken in the order that they ended."""

    results: dict[str, int] = field(default_factory=dict)
    streak: int = 0
    best_streak: int = 0
    mu: float = 25
    recent_ratings: list[int] = field(default_factory=lambda: [rating_points(25)])
    # Each of these is a game's id, and a value.
    first_win: tuple[str, str] | None = None
    best_score: tuple[str, int] | None = None
    highest_rating: tuple[str, int] | None = None
    own: Json = field(default_factory=dict)
    """See `Kind.add_up`."""

    def add_result(self, game_id: str, result: str, score: int | None, began: datetime) -> None:
        self.results[result] = self.results.get(result, 0) + 1
        self.streak = self.streak + 1 if result == "win" else 0
        self.best_streak = max(self.best_streak, self.streak)
        if result == "win" and not self.first_win:
            self.first_win = game_id, began.isoformat()
        if score and score > (self.best_score[1] if self.best_score else 0):
            self.best_score = game_id, score

    def add_rating_change(self, game_id: str, change: float) -> None:
        self.mu += change
        points = rating_points(self.mu)
        self.recent_ratings = [*self.recent_ratings[1 - CHART_GAMES :], points]
        if points > (self.highest_rating[1] if self.highest_rating else rating_points(25)):
            self.highest_rating = game_id, points


def add_games(totals: Mapping[int, Totals], games: Q) -> None:
    """`totals` is by user. None of `games` ended before one that they hold."""
    tallies = {
        user_id: defaultdict(Tally, {slug: Tally(**kept) for slug, kept in each.by_kind.items()})
        for user_id, each in totals.items()
    }
    rated = RatingChange.objects.filter(games, rating__user__in=totals)
    changes = {row[:2]: row[2] for row in rated.values_list("rating__user", "game", "mu_change")}
    seats = Seat.objects.filter(games, user__in=totals).order_by("game__ended_at", "game_id")
    played = set()
    for user_id, game_id, slug, label, result, score, began, ended in seats.values_list(
        "user", "game", "kind", "label", "result", "score", "started_at", "game__ended_at"
    ):
        tally, totals[user_id].last_ended_at = tallies[user_id][slug], ended
        played.add(slug)
        if result and not label:
            tally.add_result(game_id, result, score, began)
        if (user_id, game_id) in changes:
            tally.add_rating_change(game_id, changes[user_id, game_id])
    for slug in played & KINDS.keys():
        KINDS[slug].add_up({user_id: each[slug].own for user_id, each in tallies.items()}, games)
    for user_id, each in totals.items():
        each.by_kind = {slug: vars(tally) for slug, tally in tallies[user_id].items()}


def rivalries_in(user_ids: Collection[int], games: Q) -> list[Rivalry]:
    """Unsaved. Members of one team are no rivals."""
    own = Seat.objects.filter(games, user__in=user_ids).exclude(result="")
    met = (
        own.alias(their_rank=F("game__seats__rank"), their_team=F("game__seats__team"))
        .annotate(rival_id=F("game__seats__user"))
        # Less or more, since to exclude what is equal would let NULL in.
        .filter(Q(team=None) | Q(team__lt=F("their_team")) | Q(team__gt=F("their_team")))
        .filter(Q(rival_id__lt=F("user")) | Q(rival_id__gt=F("user")))
        .values("user_id", "rival_id")
        .annotate(
            games=Count("pk"),
            ahead=Count("pk", filter=Q(rank__lt=F("their_rank"))),
            behind=Count("pk", filter=Q(rank__gt=F("their_rank"))),
            latest=Max("started_at"),
        )
    )
    return [Rivalry(**row) for row in met]
