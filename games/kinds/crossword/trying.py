"""Laying a play of one's own on a position from the past, to see how it ranks."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.computer.workers import tables_folder, think
from games.rules.contract import Json
from games.rules.crossword import checks
from games.rules.crossword.board import Equipment
from games.rules.crossword.model import Play
from games.tables.rule_errors import rules_refusals
from pwuca_core.refusals import Refusal


def turn_at(turns: Iterable[Json], version: int) -> Json:
    if turn := next((each for each in turns if each["version"] == version), None):
        return turn
    raise Refusal("no_turn", _("Nobody had a play to make in that position."), 404)


def judge(past_game: Json, turn: Json, play: Play) -> Json:
    """The review of that turn, had it been `play`."""
    equipment = Equipment.model_validate(past_game["equipment"])
    with rules_refusals():
        laid = checks.laid_from(equipment, tuple(turn["board"]), turn["rack"], play)
    tried = turn | {"did": "play", "cause": None, "tiles": list(laid.tiles.items())}
    review = think("crossword", "review", past_game | {"turns": [tried]}, tables_folder())
    judged: Json = review["turns"][0]
    return judged
