"""Games that start from a fragment: puzzles, lessons, and the front page's opening."""

import secrets
from datetime import date

from django.core.cache import cache
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.locks import lock_person
from accounts.models import User
from dictionary.lexicon import languages
from dictionary.lexicon.languages import DEFAULT
from games.computer.turns import think
from games.computer.workers import tables_folder
from games.kinds.base import Player
from games.kinds.pwuca import kind
from games.kinds.pwuca.records import rating_of
from games.models import Game
from games.play.playing import Submission, play
from games.play.starting import start_game
from games.rules.contract import Json
from games.rules.pwuca.model import Start, puzzle_options
from pwuca_core.refusals import Refusal

LESSONS = ("avoid", "call", "defend")
"""In order. Each language declares its own fragments for them."""

_KEPT_SECONDS = 3 * 24 * 3600
_NOT_AGAIN_WITHIN = 5000
_EASY, _HARD = 1, 3


def puzzle_game(user: User, day: date, language: str = DEFAULT) -> Game:
    """The try that solved that day's puzzle, or else the user's latest, or else their first."""
    fragment = cache.get_or_set(
        f"pwuca-puzzle:{language}:{day}",
        lambda: think(kind.slug, "puzzle_of", day, tables_folder(), language),
        _KEPT_SECONDS,
    )
    if not fragment:
        raise _no_puzzles()
    with transaction.atomic():
        lock_person(user)  # A double tap starts one game.
        tries = user.puzzle_tries.filter(day=day, language=language).order_by("pk")
        if earlier := tries.filter(is_solved=True).first() or tries.last():
            return earlier.game
        return _start(user, Start(day=day.isoformat(), fragment=str(fragment)), _HARD, language)


def rated_puzzle_game(user: User, language: str = DEFAULT) -> Game:
    """An unfinished one comes first, so that a hard puzzle cannot be passed over for nothing."""
    rated = user.puzzle_tries.filter(language=language).exclude(difficulty=None).order_by("-pk")
    tried = set(rated.values_list("fragment", flat=True)[:_NOT_AGAIN_WITHIN])
    args = (rating_of(user), tried, secrets.token_hex(8), tables_folder(), language)
    if not (found := think(kind.slug, "next_puzzle", *args)):
        raise _no_puzzles()
    puzzle_kind, fragment, difficulty = found
    with transaction.atomic():
        lock_person(user)
        if unfinished := rated.filter(is_solved=None).first():
            return unfinished.game
        game = _start(user, Start(kind=puzzle_kind, fragment=fragment), _HARD, language)
        user.puzzle_tries.create(
            game=game, language=language, fragment=fragment, difficulty=difficulty
        )
        return game


def lesson_game(user: User, lesson: str, language: str = DEFAULT) -> Game:
    """One that was left unfinished comes back, so that they do not pile up in "Your games"."""
    language, declared = _declared(language, lesson)
    start = Start.model_validate({"kind": lesson, "fragment": declared["fragment"]})
    begun = Game.objects.playing().filter(
        kind=kind.slug, seats__user=user, material__kind=lesson, material__fragment=start.fragment
    )
    return begun.first() or _start(user, start, _EASY, language)


def opened_game(user: User, letter: Json, language: str = DEFAULT) -> Game:
    """A whole game against Easy, with the user's first letter played."""
    players = kind.computer_table(Player(user, user.name), _EASY)
    language, declared = _declared(language, "opening")
    start = Start(kind="opening", fragment=declared["fragment"])
    game = start_game(kind, {"language": language}, players, user, material=start.model_dump())
    return play(user, game.pk, Submission(key="opening", version=0, action=letter)).game


def _declared(language: str, key: str) -> tuple[str, Json]:
    """A language that declares no such lesson or opening borrows the English one."""
    own = languages.get(language).setting(kind.slug, key)
    return (language, own) if own else (DEFAULT, languages.get(DEFAULT).setting(kind.slug, key))


def _start(user: User, start: Start, level: int, language: str) -> Game:
    players = kind.computer_table(Player(user, user.name), level)
    options = puzzle_options(language).model_dump()
    return start_game(kind, options, players, user, material=start.model_dump())


def _no_puzzles() -> Refusal:
    return Refusal("no_puzzles", _("This language’s word lists are too short for puzzles."), 409)
