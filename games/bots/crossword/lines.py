"""The board as one long line, with its anchors and cross-checks."""

import re
from functools import lru_cache

import numpy as np

from games.bots.crossword.graph import Array, WordGraph
from games.rules.crossword.board import EMPTY, Board, Equipment
from games.rules.crossword.layout import LETTER_BONUS, WORD_BONUS, Layout, Square

WALL = "#"
_RUN = re.compile(f"[^{EMPTY}{WALL}]+")


class Lines:
    """The rows and then the columns, with walls between. So each square has two places."""

    def __init__(self, graph: WordGraph, equipment: Equipment, board: Board) -> None:
        self.text = _strung(board)
        self.squares, twins, self.letter_bonus, self.word_bonus = _places(equipment.layout)
        self.first_column = len(board) * (len(board[0]) + 1) + 1
        any_letter = (1 << len(graph.alphabet)) - 1
        fits = {EMPTY: any_letter, WALL: 0} | {
            face: 1 << code
            for letter, code in graph.codes.items()
            for face in (letter, letter.lower())
        }
        self.fits: Array = np.array([fits[char] for char in self.text], np.int64)
        """By place, a bit for each letter that a word may have there."""
        self.is_tile: Array = np.array([char not in (EMPTY, WALL) for char in self.text])
        self.tile_points: Array = np.array([equipment.tiles.values.get(c, 0) for c in self.text])
        self.is_crossed: Array = np.zeros(len(self.text), bool)
        self.cross_points: Array = np.zeros(len(self.text), int)

        before = {run.end(): run[0] for run in _RUN.finditer(self.text)}
        after = {end - len(run) - 1: run for end, run in before.items()}
        anchors = set()
        for place in before.keys() | after.keys():
            if self.text[place] == EMPTY:
                head, tail, twin = before.get(place, ""), after.get(place, ""), twins[place]
                self.fits[twin] = graph.letters_between(head.upper(), tail.upper())
                self.is_crossed[twin] = True
                self.cross_points[twin] = equipment.tiles.worth(head + tail)
                anchors |= {place, twin}
        if not before:
            centre = self.squares.index((len(board) // 2, len(board[0]) // 2))
            anchors = {centre, twins[centre]}

        # A play is found once: at the first anchor that it covers.
        self.run_starts = [at - len(before[at]) for at in sorted(anchors) if at in before]
        """Where the tiles start that lead up to an anchor."""
        self.room: dict[int, int] = {}
        """For each other anchor, how many free squares that are not anchors lie before it."""
        for anchor in sorted(anchors - before.keys()):
            start = anchor
            while self.text[start - 1] == EMPTY and start - 1 not in anchors:
                start -= 1
            if self.fits[anchor]:
                self.room[anchor] = anchor - start


def _strung(rows: Board) -> str:
    return WALL + WALL.join([*rows, *map("".join, zip(*rows, strict=True))]) + WALL


@lru_cache(maxsize=8)
def _places(layout: Layout) -> tuple[list[Square], list[int], Array, Array]:
    """By place: its square, that square's other place, and its letter and word bonus."""
    rows, cols = range(len(layout)), range(len(layout[0]))
    wall = (-1, -1)
    lines = [[(row, col) for col in cols] for row in rows]
    lines += [[(row, col) for row in rows] for col in cols]
    squares = [wall, *(square for line in lines for square in (*line, wall))]
    twins = list(range(len(squares)))
    seen: dict[Square, int] = {}
    for place, square in enumerate(squares):
        other = seen.setdefault(square, place)
        twins[place], twins[other] = other, place
    letter_bonus, word_bonus = (
        np.array([bonus.get(symbol, 1) for symbol in _strung(layout)])
        for bonus in (LETTER_BONUS, WORD_BONUS)
    )
    return squares, twins, letter_bonus, word_bonus
