"""Where the bonus squares are. A layout is one string a row, and one character a square."""

import re

from games.rules.contract import Illegal
from games.rules.contract import gettext_noop as _

Layout = tuple[str, ...]
Square = tuple[int, int]
"""Row and column, from 0 at the top left."""

PLAIN = "."
LETTER_BONUS = {"d": 2, "t": 3}
WORD_BONUS = {"D": 2, "T": 3}
MIN_SIDE = 5
MAX_SIDE = 25


def read_layout(text: str) -> Layout:
    """A grid as people type it: rows on lines or between slashes, with any spaces."""
    lines = ("".join(line.split()) for line in re.split(r"[\r\n/]", text.replace("…", "...")))
    rows = tuple(line for line in lines if line)
    for number, row in enumerate(rows, 1):
        if stray := re.search(r"[^.dtDT]", row):
            raise Illegal(
                "bad_layout",
                _("Row %(row)s of the layout has %(symbol)s. Use only . d t D and T."),
                row=number,
                symbol=repr(stray[0]),
            )
        if len(row) != len(rows[0]):
            raise Illegal(
                "bad_layout",
                _("Row %(row)s of the layout has %(count)s squares, but row 1 has %(width)s."),
                row=number,
                count=len(row),
                width=len(rows[0]),
            )
    check_size(len(rows[0]) if rows else 0, len(rows))
    return rows


def check_size(width: int, height: int) -> None:
    if not all(side % 2 and MIN_SIDE <= side <= MAX_SIDE for side in (width, height)):
        raise Illegal(
            "bad_size",
            _(
                "The board cannot be %(width)s by %(height)s. Each side needs an odd number of "
                "squares, from %(least)s to %(most)s."
            ),
            width=width,
            height=height,
            least=MIN_SIDE,
            most=MAX_SIDE,
        )


def centre(layout: Layout) -> Square:
    return len(layout) // 2, len(layout[0]) // 2


def square_name(square: Square) -> str:
    """H8 is the eighth column of the eighth row."""
    row, col = square
    return f"{chr(ord('A') + col)}{row + 1}"
