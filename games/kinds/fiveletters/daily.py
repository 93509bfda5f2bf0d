"""Starting a person's one game of a day's word."""

from datetime import date

from django.db import IntegrityError, transaction

from accounts.models import User
from games.kinds.base import Player
from games.kinds.fiveletters import dealing, kind
from games.models import Game
from games.play.interventions import note_change
from games.play.starting import start_game
from games.rules.fiveletters.model import Options
from games.tables.table import Table


def daily_game(user: User, wanted: Options, day: date) -> Game:
    """The game that `user` has of that day, or a new one. Only hard mode varies by player."""
    word = dealing.daily_word(wanted.language, day)
    theirs = Game.objects.filter(word_attempts__user=user, word_attempts__daily=word)
    if begun := theirs.first():
        return _with_hard_mode(begun, wanted.hard_mode)
    options = {"language": wanted.language, "hard_mode": wanted.hard_mode}
    material = dealing.material(word.answer, word.spelling, day)
    try:
        with transaction.atomic():
            game = start_game(kind, options, [Player(user, user.name)], user, material=material)
            game.word_attempts.create(user=user, daily=word)
    except IntegrityError:  # A double tap, or a second tab, got there first.
        return theirs.get()
    return game


@transaction.atomic
def _with_hard_mode(game: Game, is_hard: bool) -> Game:
    """Until the first guess, the player may change their mind."""
    table = Table.load(game.pk).locked()
    game = table.game
    if game.version == 0 and game.options["hard_mode"] != is_hard:
        game.options["hard_mode"] = game.state["options"]["hard_mode"] = is_hard
        game.save(update_fields=["options", "state"])
        note_change([game.pk])
    return game
