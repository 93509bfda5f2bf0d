"""Games that start from a fragment: puzzles, lessons, and the front page's opening."""

import secrets
from datetime import date

from django.core.cache import cache
from django.db import transaction

from accounts.locks import lock_person
from accounts.models import User
from games.computer.turns import think
from games.computer.workers import tables_folder
from games.kinds.base import Player
from games.kinds.pwuca import kind
from games.kinds.pwuca.records import rating_of
from games.models import Game
from games.play.playing import Submission, play
from games.play.starting import start_game
from games.rules.contract import Json
from games.rules.pwuca.model import PUZZLE_OPTIONS, Start

LESSONS = {"avoid": "pla", "call": "strz", "defend": "wk"}
"""In order, each with its first fragment."""
OPENING = "ost"

_KEPT_SECONDS = 3 * 24 * 3600
_NOT_AGAIN_WITHIN = 5000
_EASY, _HARD = 1, 3


def puzzle_game(user: User, day: date) -> Game:
    """The try that solved that day's puzzle, or else the user's latest, or else their first."""
    fragment = cache.get_or_set(
        f"pwuca-puzzle:{day}",
        lambda: think(kind.slug, "puzzle_of", day, tables_folder()),
        _KEPT_SECONDS,
    )
    with transaction.atomic():
        lock_person(user)  # A double tap starts one game.
        tries = user.puzzle_tries.filter(day=day).order_by("pk")
        if earlier := tries.filter(is_solved=True).first() or tries.last():
            return earlier.game
        return _start(user, Start(day=day.isoformat(), fragment=str(fragment)), _HARD)


def rated_puzzle_game(user: User) -> Game:
    """An unfinished one comes first, so that a hard puzzle cannot be passed over for nothing."""
    rated = user.puzzle_tries.exclude(difficulty=None).order_by("-pk")
    tried = set(rated.values_list("fragment", flat=True)[:_NOT_AGAIN_WITHIN])
    args = (rating_of(user), tried, secrets.token_hex(8), tables_folder())
    puzzle_kind, fragment, difficulty = think(kind.slug, "next_puzzle", *args)
    with transaction.atomic():
        lock_person(user)
        if unfinished := rated.filter(is_solved=None).first():
            return unfinished.game
        game = _start(user, Start(kind=puzzle_kind, fragment=fragment), _HARD)
        user.puzzle_tries.create(game=game, fragment=fragment, difficulty=difficulty)
        return game


def lesson_game(user: User, lesson: str) -> Game:
    """One that was left unfinished comes back, so that they do not pile up in "Your games"."""
    start = Start.model_validate({"kind": lesson, "fragment": LESSONS[lesson]})
    begun = Game.objects.playing().filter(kind=kind.slug, seats__user=user, material__kind=lesson)
    return begun.first() or _start(user, start, _EASY)


def opened_game(user: User, letter: Json) -> Game:
    """A whole game against Easy, with the user's first letter played."""
    players = kind.computer_table(Player(user, user.name), _EASY)
    start = Start(kind="opening", fragment=OPENING)
    game = start_game(kind, {}, players, user, material=start.model_dump())
    return play(user, game.pk, Submission(key="opening", version=0, action=letter)).game


def _start(user: User, start: Start, level: int) -> Game:
    players = kind.computer_table(Player(user, user.name), level)
    return start_game(kind, PUZZLE_OPTIONS.model_dump(), players, user, material=start.model_dump())
