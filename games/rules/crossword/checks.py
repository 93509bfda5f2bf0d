"""Whether a seat may take an action, short of asking the dictionary."""

from collections import Counter
from typing import Any

from games.rules.contract import Illegal, Resign
from games.rules.contract import gettext_noop as _
from games.rules.crossword.board import Laid, lay
from games.rules.crossword.model import Challenge, Exchange, Play, State, Tile
from games.rules.crossword.tiles import BLANK, on_rack


def check(state: State, seat: int, action: Any) -> None:
    """Raise `Illegal` if the action is not allowed. The tiles of a play are left to `laid`."""
    if seat in state.resigned:
        raise Illegal("out", _("You have left this game, but you can stay and watch."))
    if isinstance(action, Resign):
        return
    if seat != state.turn:
        raise Illegal("not_your_turn", _("It is not your turn."))
    if isinstance(action, Play | Exchange) and state.going_out:
        raise Illegal("going_out", _("The last play ends the game. Accept it or challenge it."))
    if isinstance(action, Exchange):
        _check_exchange(state, seat, action.letters)
    if isinstance(action, Challenge):
        if state.dictionary != "challenge":
            raise Illegal("no_challenges", _("This game is played without challenges."))
        if state.open_play is None:
            raise Illegal("nothing_to_challenge", _("There is no play to challenge."))


def laid(state: State, seat: int, play: Play) -> Laid:
    tiles = [((tile.row, tile.col), _face(state, tile)) for tile in play.tiles]
    _check_held(state.racks[seat], "".join(on_rack(face) for _square, face in tiles))
    return lay(state.equipment, state.board, tiles)


def _face(state: State, tile: Tile) -> str:
    if tile.blank and (tile.letter or "").strip() in ("", BLANK):
        raise Illegal("blank_needs_letter", _("Choose a letter for your blank."))
    if tile.letter not in state.equipment.tiles.letters:
        raise Illegal(
            "not_a_letter",
            _("%(letter)s is not a letter in this game."),
            letter=repr(tile.letter or ""),
        )
    return tile.letter.lower() if tile.blank else tile.letter


def _check_exchange(state: State, seat: int, letters: str) -> None:
    if len(state.bag) < state.equipment.rack_size:
        raise Illegal(
            "bag_too_low",
            _("An exchange needs %(needed)s tiles in the bag, and it holds %(count)s."),
            needed=state.equipment.rack_size,
            count=len(state.bag),
        )
    if not letters:
        raise Illegal("no_tiles", _("Choose at least one tile to exchange."))
    _check_held(state.racks[seat], letters)


def _check_held(rack: str, tiles: str) -> None:
    if missing := Counter(tiles) - Counter(rack):
        letters = "".join(missing.elements())
        raise Illegal(
            "not_on_rack",
            _("Your rack lacks %(letters)s."),
            letters=letters if letters.isprintable() else repr(letters),
        )
