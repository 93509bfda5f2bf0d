"""Laying tiles on the board: whether a play fits, the words it makes and what it scores."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.rules.contract import Illegal, Json, Model
from games.rules.contract import gettext_noop as _
from games.rules.crossword.layout import (
    LETTER_BONUS,
    WORD_BONUS,
    Layout,
    Square,
    centre,
    square_name,
)
from games.rules.crossword.tiles import TileSet

Board = tuple[str, ...]
"""One string a row: `.` is empty, a capital is a tile, and a small letter is a blank."""

EMPTY = "."
ACROSS = (0, 1)
DOWN = (1, 0)


class Equipment(Model):
    """All that scoring depends on."""

    layout: Layout
    tiles: TileSet
    rack_size: int
    bingo_bonus: int

    def empty_board(self) -> Board:
        return tuple(EMPTY * len(row) for row in self.layout)


@dataclass(frozen=True)
class Word:
    text: str
    """As on the board, so blanks are small."""
    squares: tuple[Square, ...]
    score: int


@dataclass(frozen=True)
class Laid:
    """A play that fits."""

    board: Board
    tiles: Mapping[Square, str]
    words: tuple[Word, ...]
    """The word along the play, then those that cross it."""
    bonus: int

    @property
    def score(self) -> int:
        return sum(word.score for word in self.words) + self.bonus

    @property
    def position(self) -> str:
        """Where the main word starts: 8H runs across and H8 down."""
        first, second = self.words[0].squares[:2]
        name = square_name(first)
        return name[1:] + name[0] if first[0] == second[0] else name

    def summary(self) -> Json:
        return {
            "position": self.position,
            "squares": [list(square) for square in sorted(self.tiles)],
            "words": [{"word": word.text, "score": word.score} for word in self.words],
            "notation": "".join(self.tiles.get(at, EMPTY) for at in self.words[0].squares),
            "bonus": self.bonus,
            "score": self.score,
        }


def lay(equipment: Equipment, board: Board, tiles: Sequence[tuple[Square, str]]) -> Laid:
    """Put tiles down, or raise `Illegal`. The caller checks the rack and the dictionary."""
    new = _free_squares(board, tiles)
    after = with_tiles(board, new)
    first = min(new)
    if len(new) == 1:
        along = max(ACROSS, DOWN, key=lambda step: len(_run(after, first, step)))
    elif all(row == first[0] for row, _col in new):
        along = ACROSS
    elif all(col == first[1] for _row, col in new):
        along = DOWN
    else:
        raise Illegal("not_in_line", _("Your tiles must lie in one row or one column."))
    main = _run(after, first, along)
    if not new.keys() <= set(main):
        raise Illegal("gap", _("Your tiles must form one line with no gaps."))
    crossings = (_run(after, square, DOWN if along == ACROSS else ACROSS) for square in sorted(new))
    runs = [main, *(run for run in crossings if len(run) > 1)]
    _check_anchored(board, new, runs)
    words = tuple(_scored(equipment, after, new, run) for run in runs)
    return Laid(after, new, words, equipment.bingo_bonus if len(new) == equipment.rack_size else 0)


def with_tiles(board: Board, tiles: Mapping[Square, str]) -> Board:
    rows = [list(row) for row in board]
    for (row, col), tile in tiles.items():
        rows[row][col] = tile
    return tuple("".join(row) for row in rows)


def tile_at(board: Board, square: Square) -> str | None:
    """None for an empty square, and beyond the edge."""
    row, col = square
    return board[row][col] if _is_on(board, square) and board[row][col] != EMPTY else None


def tiles_on(board: Board) -> str:
    return "".join(board).replace(EMPTY, "")


def _is_on(board: Board, square: Square) -> bool:
    return 0 <= square[0] < len(board) and 0 <= square[1] < len(board[0])


def _free_squares(board: Board, tiles: Iterable[tuple[Square, str]]) -> dict[Square, str]:
    new: dict[Square, str] = {}
    for square, tile in tiles:
        if not _is_on(board, square):
            raise Illegal("off_board", _("That play runs off the board."))
        if square in new or tile_at(board, square):
            raise Illegal(
                "square_taken", _("%(square)s already has a tile."), square=square_name(square)
            )
        new[square] = tile
    if not new:
        raise Illegal("no_tiles", _("Lay at least one tile."))
    return new


def _run(board: Board, through: Square, step: Square) -> tuple[Square, ...]:
    """The unbroken line of tiles that passes through a square."""
    row, col = through
    while tile_at(board, (row - step[0], col - step[1])):
        row, col = row - step[0], col - step[1]
    squares = []
    while tile_at(board, (row, col)):
        squares.append((row, col))
        row, col = row + step[0], col + step[1]
    return tuple(squares)


def _check_anchored(
    board: Board, new: Mapping[Square, str], runs: Sequence[Sequence[Square]]
) -> None:
    if tiles_on(board):
        if all(square in new for run in runs for square in run):
            raise Illegal("not_touching", _("Your play must touch a tile that is on the board."))
    elif centre(board) not in new:
        raise Illegal("misses_centre", _("The first word must cover the centre square."))
    elif len(new) < 2:
        raise Illegal("too_short", _("The first word needs at least two letters."))


def _scored(
    equipment: Equipment, board: Board, new: Mapping[Square, str], run: tuple[Square, ...]
) -> Word:
    points, times = 0, 1
    for row, col in run:
        bonus = equipment.layout[row][col] if (row, col) in new else ""
        points += equipment.tiles.worth(board[row][col]) * LETTER_BONUS.get(bonus, 1)
        times *= WORD_BONUS.get(bonus, 1)
    return Word("".join(board[row][col] for row, col in run), run, points * times)
