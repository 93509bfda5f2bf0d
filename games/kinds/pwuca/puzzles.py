"""Starting the daily puzzle."""

from datetime import date

from django.core.cache import cache
from django.db import transaction

from accounts.locks import lock_person
from accounts.models import User
from games.computer.turns import think
from games.computer.workers import tables_folder
from games.kinds.base import Player
from games.kinds.pwuca import kind
from games.models import Game
from games.play.starting import start_game
from games.rules.pwuca.model import PUZZLE_OPTIONS, Puzzle

_KEPT_SECONDS = 3 * 24 * 3600


def puzzle_game(user: User, day: date) -> Game:
    """The user's latest try at that day's puzzle, or their first."""
    fragment = cache.get_or_set(
        f"pwuca-puzzle:{day}",
        lambda: think(kind.slug, "puzzle_of", day, tables_folder()),
        _KEPT_SECONDS,
    )
    puzzle = Puzzle(day=day.isoformat(), fragment=str(fragment))
    tries = Game.objects.filter(seats__user=user, seats__kind=kind.slug, material__day=puzzle.day)
    with transaction.atomic():
        lock_person(user)  # A double tap starts one game.
        if latest := tries.order_by("started_at").last():
            return latest
        players = kind.computer_table(Player(user, user.name), len(kind.bot_levels))
        options = PUZZLE_OPTIONS.model_dump()
        return start_game(kind, options, players, user, material=puzzle.model_dump())
