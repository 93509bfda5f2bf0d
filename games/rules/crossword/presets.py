"""The two sets of equipment that a game starts from. Each language declares its tiles.

Changing a layout changes old replays.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache

from dictionary.lexicon import languages
from games.rules.contract import Illegal
from games.rules.contract import gettext_noop as _
from games.rules.crossword.board import Equipment
from games.rules.crossword.layout import PLAIN, Layout, Square, read_layout
from games.rules.crossword.tiles import read_tiles

REACH = 5
"""The length of the longest word in an ordinary rack."""


def house_layout(width: int, height: int) -> Layout:
    """Bonus squares for a board of any size, spaced by what an ordinary rack can reach."""
    last_row, last_col = height // 2, width // 2
    # Squares count from the centre here. One wedge is chosen, and mirrored all round.
    wedge = [(row, col) for row in range(max(last_row, last_col) + 1) for col in range(row + 1)]
    wedge.sort(key=lambda square: (sum(square), square[1]))

    def scatter(every: int, apart: int, taken: set[Square]) -> set[Square]:
        chosen: set[Square] = set()
        for square in wedge:
            mirrored = _mirrors(square, last_row, last_col)
            if sum(square) % every == 0 and not mirrored & taken:
                others = mirrored | chosen
                if not any(_in_line(one, others, apart) or _askew(one, others) for one in mirrored):
                    chosen |= mirrored
        return chosen

    words = scatter(every=REACH + 1, apart=REACH + 1, taken=set())
    letters = scatter(every=2, apart=REACH - 1, taken=words)

    def symbol(row: int, col: int) -> str:
        if (row, col) in words:
            return "T" if abs(row) == last_row or abs(col) == last_col else "D"
        if (row, col) in letters:
            return "d" if _in_line((row, col), words, REACH) else "t"
        return PLAIN

    return tuple(
        "".join(symbol(row, col) for col in range(-last_col, last_col + 1))
        for row in range(-last_row, last_row + 1)
    )


def _mirrors(square: Square, last_row: int, last_col: int) -> set[Square]:
    return {
        (row * up, col * left)
        for row, col in (square, (square[1], square[0]))
        for up in (1, -1)
        for left in (1, -1)
        if row <= last_row and col <= last_col
    }


def _in_line(square: Square, others: Iterable[Square], length: int) -> bool:
    """Whether a word of that length could cover `square` and one of the others."""
    gaps = ((abs(square[0] - row), abs(square[1] - col)) for row, col in others)
    return any(0 in gap and 0 < sum(gap) < length for gap in gaps)


def _askew(square: Square, others: Iterable[Square]) -> bool:
    return any(abs(square[0] - row) == abs(square[1] - col) == 1 for row, col in others)


TOURNAMENT_LAYOUT = read_layout("""
    T..d...T...d..T
    .D...t...t...D.
    ..D...d.d...D..
    d..D...d...D..d
    ....D.....D....
    .t...t...t...t.
    ..d...d.d...d..
    T..d...D...d..T
    ..d...d.d...d..
    .t...t...t...t.
    ....D.....D....
    d..D...d...D..d
    ..D...d.d...D..
    .D...t...t...D.
    T..d...T...d..T
""")
TOURNAMENT_BONUS = 50


@cache
def preset(name: str, language: str) -> Equipment:
    """Any name but `house` is the tournament set. A language with one set uses it for both."""
    declared = languages.get(language).games.get("crossword", {})
    own, other = ("house", "tournament") if name == "house" else ("tournament", "house")
    if not (tiles := declared.get(own) or declared.get(other)):
        raise Illegal("no_tiles", _("This language has no tiles for Crossword Builder yet."))
    if name == "house":
        layout, bonus = house_layout(15, 15), declared.get("bingo_bonus", TOURNAMENT_BONUS)
    else:
        layout, bonus = TOURNAMENT_LAYOUT, TOURNAMENT_BONUS
    return Equipment(layout=layout, tiles=read_tiles(tiles), rack_size=7, bingo_bonus=bonus)


def vowels_among(letters: Iterable[str], language: str) -> str:
    """A vowel with a mark on it is a vowel too."""
    plain = languages.get(language).setting("crossword", "vowels", "aeiou").upper()
    return "".join(each for each in letters if unicodedata.normalize("NFD", each)[0] in plain)


HOUSE, TOURNAMENT = preset("house", languages.DEFAULT), preset("tournament", languages.DEFAULT)
