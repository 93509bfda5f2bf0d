"""The two sets of equipment that a game starts from.

The house figures come from `scripts/derive_crossword.py`. Changing one changes old replays.
"""

from collections.abc import Iterable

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


HOUSE = Equipment(
    layout=house_layout(15, 15),
    tiles=read_tiles(
        "A 8 1, B 3 2, C 3 2, D 4 2, E 11 1, F 2 3, G 3 2, H 3 2, I 7 1, J 1 6, K 2 3, L 5 1, "
        "M 3 2, N 5 1, O 7 1, P 3 2, Q 1 10, R 6 1, S 5 2, T 5 1, U 4 2, V 1 4, W 2 3, X 1 5, "
        "Y 2 2, Z 1 5, ? 2 0"
    ),
    rack_size=7,
    bingo_bonus=40,
)

TOURNAMENT = Equipment(
    layout=read_layout("""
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
    """),
    tiles=read_tiles(
        "A 9 1, B 2 3, C 2 3, D 4 2, E 12 1, F 2 4, G 3 2, H 2 4, I 9 1, J 1 8, K 1 5, L 4 1, "
        "M 2 3, N 6 1, O 8 1, P 2 3, Q 1 10, R 6 1, S 4 1, T 6 1, U 4 1, V 2 4, W 2 4, X 1 8, "
        "Y 2 4, Z 1 10, ? 2 0"
    ),
    rack_size=7,
    bingo_bonus=50,
)

PRESETS = {"house": HOUSE, "tournament": TOURNAMENT}
