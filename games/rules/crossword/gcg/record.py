"""A recorded game, as a file states it. Nothing here is known to be right."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from games.rules.contract import Illegal
from games.rules.crossword.board import Equipment

EndRule = Literal["double", "transfer"]
"""Whoever goes out gains twice the other racks, or gains them once while their holders lose."""

Kind = Literal[
    "play",
    "exchange",
    "pass",
    "withdrawn",
    "challenge_bonus",
    "time_penalty",
    "rack_gained",
    "rack_lost",
    "resign",
]


class BadRecord(Illegal):
    """A file that cannot be used. `line` counts from 1, and is 0 for the file as a whole."""

    line = 0


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Blame any refusal on a line of the file."""
    try:
        yield
    except Illegal as refusal:
        error = BadRecord(refusal.code, refusal.message, **refusal.params)
        error.line = line
        raise error from None


@dataclass(frozen=True)
class Player:
    nick: str
    name: str


@dataclass(frozen=True)
class Entry:
    kind: Kind
    player: int
    rack: str = ""
    position: str = ""
    tiles: str = ""
    """The word played, the tiles exchanged or their number, or the tiles counted at the end."""
    score: int = 0
    total: int = 0
    note: str = ""
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Record:
    players: tuple[Player, ...]
    entries: tuple[Entry, ...]
    equipment: Equipment
    end_rule: EndRule
    title: str = ""
