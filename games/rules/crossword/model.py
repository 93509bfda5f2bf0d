"""Crossword Builder's actions and state."""

import unicodedata
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt

from dictionary.lexicon.languages import DEFAULT
from games.rules.contract import Model, Resign
from games.rules.crossword.board import Board, Equipment
from games.rules.crossword.layout import Square
from games.rules.crossword.options import ChallengeRule, Judging

MAX_TILES_NAMED = 50


def _capitals(text: str) -> str:
    return unicodedata.normalize("NFC", text).upper()


def _joined(letters: object) -> object:
    if isinstance(letters, list) and all(isinstance(letter, str) for letter in letters):
        return "".join(letters)
    return letters


class Tile(Model):
    row: StrictInt
    col: StrictInt
    letter: Annotated[str, Field(max_length=8), AfterValidator(_capitals)] | None = None
    blank: bool = False


class Play(Model):
    type: Literal["play"]
    tiles: Annotated[tuple[Tile, ...], Field(max_length=MAX_TILES_NAMED)]


class Exchange(Model):
    type: Literal["exchange"]
    letters: Annotated[
        str,
        Field(max_length=MAX_TILES_NAMED),
        BeforeValidator(_joined, json_schema_input_type=str | list[str]),
        AfterValidator(_capitals),
    ]


class Pass(Model):
    """Also accepts a play that goes out, in a game with challenges."""

    type: Literal["pass"]


_Word = Annotated[str, Field(max_length=60), AfterValidator(_capitals)]


class Challenge(Model):
    type: Literal["challenge"]
    words: Annotated[tuple[_Word, ...], Field(max_length=MAX_TILES_NAMED)] | None = None
    """Some of the words of the last play. By default, all of them."""


Action = Annotated[Play | Exchange | Pass | Challenge | Resign, Field(discriminator="type")]


class OpenPlay(Model):
    """A play that can still be challenged, with what it takes to undo it."""

    seat: int
    squares: tuple[Square, ...]
    words: tuple[str, ...]
    score: int
    drawn: int
    """How many tiles at the end of the player's rack were drawn after it."""
    scoreless_before: int
    highlight_before: tuple[Square, ...]


class State(Model):
    equipment: Equipment
    dictionary: Judging
    word_list: str | int
    """A built-in list's name, or the version of a lexicon or of a player's own list."""
    lexicon: str = ""
    """The name and edition of the site's lexicon, if `word_list` is one."""
    language: str = DEFAULT
    challenge_rule: ChallengeRule = "double"
    seed: str
    seed_chosen: bool
    shuffles: int = 0
    order: tuple[int, ...]
    turn: int
    turn_number: int = 1
    board: Board
    bag: str
    """In the order of drawing."""
    racks: tuple[str, ...]
    scores: tuple[int, ...]
    scoreless: int = 0
    resigned: tuple[int, ...] = ()
    highlight: tuple[Square, ...] = ()
    """The last play that is still on the board."""
    unlisted: tuple[tuple[Square, ...], ...] = ()
    """The squares of each word on the board that is marked as not in the list."""
    open_play: OpenPlay | None = None
    ending: Literal["went_out", "scoreless", "resigned"] | None = None

    @property
    def players(self) -> list[int]:
        """The seats that are still in, in turn order."""
        return [seat for seat in self.order if seat not in self.resigned]

    @property
    def going_out(self) -> bool:
        """Whether the game ends unless the last play is challenged off."""
        return self.open_play is not None and not self.racks[self.open_play.seat]

    def next_after(self, seat: int) -> int:
        at = self.order.index(seat) + 1
        return next(other for other in self.order[at:] + self.order[:at] if other in self.players)

    def with_rack(self, seat: int, rack: str) -> Self:
        return self.but(racks=(*self.racks[:seat], rack, *self.racks[seat + 1 :]))

    def with_points(self, seat: int, points: int) -> Self:
        scores = list(self.scores)
        scores[seat] += points
        return self.but(scores=tuple(scores))
