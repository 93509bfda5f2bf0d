"""Colouring a guess, and what the colours oblige a player to do in hard mode."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from games.rules.contract import Illegal
from games.rules.contract import gettext_noop as _

Mark = Literal["correct", "misplaced", "incorrect"]


def mark(guess: str, answer: str) -> tuple[Mark, ...]:
    """Each letter of the answer colours at most one tile: greens first, then from the left."""
    pairs = list(zip(guess, answer, strict=True))
    unmatched = Counter(wanted for given, wanted in pairs if given != wanted)
    marks: list[Mark] = []
    for given, wanted in pairs:
        if given == wanted:
            marks.append("correct")
        elif unmatched[given]:
            unmatched[given] -= 1
            marks.append("misplaced")
        else:
            marks.append("incorrect")
    return tuple(marks)


def check_hard_mode(guess: str, earlier: Iterable[str], answer: str) -> None:
    """Refuse a guess that ignores a hint. The reason tells only what the tiles have shown."""
    known: Counter[str] = Counter()
    for word in earlier:
        tiles = list(zip(word, mark(word, answer), strict=True))
        for place, (letter, colour) in enumerate(tiles):
            if colour == "correct" and guess[place] != letter:
                raise Illegal(
                    "hard_mode",
                    _("Hard mode: letter %(place)s must be %(letter)s."),
                    place=place + 1,
                    letter=letter.upper(),
                )
        known |= Counter(letter for letter, colour in tiles if colour != "incorrect")
    for letter in known - Counter(guess):
        message = (
            _("Hard mode: your guess must contain %(letter)s.")
            if known[letter] == 1
            else _("Hard mode: your guess must contain %(letter)s %(count)s times.")
        )
        raise Illegal("hard_mode", message, letter=letter.upper(), count=known[letter])
