"""A person's record at puzzles: their rating, and their days."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date

from django.db.models import Q, Sum
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dictionary.lexicon import languages
from games.kinds.days import Daily, DailyResult
from games.kinds.pwuca.models import FIRST_RATING, PuzzleTry
from games.models import Game
from games.rules.contract import Json

_STEP, _FIRST_STEPS, _SETTLED_AFTER = 32, 80, 10


def rating_of(user: User) -> int:
    total: int = user.puzzle_tries.aggregate(total=Sum("rating_change", default=0))["total"]
    return FIRST_RATING + total


def add_up(sums: Mapping[int, Json], games: Q) -> None:
    """The `rating`, and how many rated puzzles were `solved`."""
    rated = PuzzleTry.objects.filter(games, user__in=sums).exclude(difficulty=None)
    for user_id, change, is_solved in rated.values_list("user", "rating_change", "is_solved"):
        own = sums[user_id]
        own["rating"] = own.get("rating", FIRST_RATING) + change
        own["solved"] = own.get("solved", 0) + bool(is_solved)


def note_result(game: Game, is_solved: bool) -> None:
    """Elo's rule, with the puzzle's difficulty as the opponent's rating."""
    for tried in PuzzleTry.objects.filter(game=game, is_solved=None).select_related("user"):
        if tried.difficulty is not None:
            rated = tried.user.puzzle_tries.exclude(difficulty=None).count()
            expected = 1 / (1 + 10 ** ((tried.difficulty - rating_of(tried.user)) / 400))
            step = _STEP if rated > _SETTLED_AFTER else _FIRST_STEPS
            tried.rating_change = round(step * (is_solved - expected))
        tried.is_solved = is_solved
        tried.save(update_fields=["is_solved", "rating_change"])


def daily_of(user: User | None, day: date, language: str) -> Daily:
    """A day counts as solved once any try at it has been, in any language."""
    title, url = _("Daily puzzle"), reverse("pwuca-puzzle")
    fields = ("day", "language", "is_solved")
    tries = list(user.puzzle_tries.exclude(day=None).values_list(*fields)) if user else []
    solved = {when for when, _language, is_solved in tries if when and is_solved}
    today = [
        is_solved for when, tried_in, is_solved in tries if (when, tried_in) == (day, language)
    ]
    return Daily.of(title, url, day, solved, None not in today if today else None)


def daily_results(user_ids: Collection[int], day: date) -> list[DailyResult]:
    """The tries up to the first that solved it. One who is trying again has not finished."""
    tries = defaultdict(list)
    rows = PuzzleTry.objects.filter(user__in=user_ids, day=day).order_by("pk")
    for user_id, language, is_solved in rows.values_list("user", "language", "is_solved"):
        tries[user_id, language].append(is_solved)
    return [
        DailyResult(_title(language), user_id, own.index(True) + 1 if True in own else None)
        for (user_id, language), own in tries.items()
        if True in own or None not in own
    ]


def _title(language: str) -> str:
    """Each language has its own puzzle. The reader's goes without saying."""
    title = gettext("Daily puzzle")
    if language == languages.closest(get_language()).code:
        return title
    return f"{title} ({gettext(languages.get(language).name)})"
