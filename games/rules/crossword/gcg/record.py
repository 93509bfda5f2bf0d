"""A recorded game, as a file states it. Nothing here is known to be right."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from dictionary.lexicon.languages import DEFAULT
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
TURNS = ("play", "exchange", "pass")
CAUSES = {"challenge": "Lost a challenge.", "timeout": "Timed out."}
"""The notes that say why a turn passed. The format has no other way."""


class BadRecord(Illegal):
    """A file that cannot be used. `line` counts from 1, and is 0 for the file as a whole."""

    line = 0

    def __reduce__(self) -> tuple[Any, ...]:
        """So that one raised in a worker process arrives whole."""
        return partial(BadRecord, self.code, self.message, **self.params), (), vars(self)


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
    word_list: str = ""
    """A built-in list's name, `own` for a player's, or nothing."""
    language: str = DEFAULT
    lexicon: str = ""
    """The name of a published word list, such as CSW21."""


def usual_end_rule(entries: Iterable[Entry]) -> EndRule:
    """Infer the end rule from the last lines, for a file that states none."""
    kinds = {entry.kind for entry in entries}
    return "transfer" if {"rack_gained", "rack_lost"} <= kinds else "double"


def unique_nick(nick: str, others: Sequence[Player], number: int) -> str:
    while any(nick.casefold() == other.nick.casefold() for other in others):
        nick += str(number)
    return nick
