"""Whether a seat may take an action, short of asking the dictionary."""

from collections import Counter
from typing import Any

from games.rules.contract import Illegal, Resign
from games.rules.contract import gettext_noop as _
from games.rules.crossword.board import Board, Equipment, Laid, lay
from games.rules.crossword.model import Challenge, Exchange, OpenPlay, Play, State, Tile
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
        challenged_words(state.open_play, action)


def challenged_words(played: OpenPlay, challenge: Challenge) -> list[str]:
    made = [word.upper() for word in played.words]
    if challenge.words is None:
        return made
    if not challenge.words or not set(challenge.words) <= set(made):
        raise Illegal(
            "not_in_play",
            _("Challenge one or more of these words: %(words)s."),
            words=", ".join(made),
        )
    return [word for word in made if word in challenge.words]


def laid(state: State, seat: int, play: Play) -> Laid:
    return laid_from(state.equipment, state.board, state.racks[seat], play)


def laid_from(equipment: Equipment, board: Board, rack: str, play: Play) -> Laid:
    tiles = [((tile.row, tile.col), _face(equipment, tile)) for tile in play.tiles]
    _check_held(rack, "".join(on_rack(face) for _square, face in tiles))
    return lay(equipment, board, tiles)


def _face(equipment: Equipment, tile: Tile) -> str:
    if tile.blank and (tile.letter or "").strip() in ("", BLANK):
        raise Illegal("blank_needs_letter", _("Choose a letter for your blank."))
    if tile.letter not in equipment.tiles.letters:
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
