"""Plays a `Record` through with the game's own scoring, and notes where the two differ."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.rules.contract import Illegal
from games.rules.contract import gettext_noop as _
from games.rules.crossword.board import ACROSS, DOWN, EMPTY, Board, Laid, lay, tile_at
from games.rules.crossword.gcg.record import Entry, Record, at_line
from games.rules.crossword.layout import Square, square_name


@dataclass(frozen=True)
class Turn:
    """An entry, and the position after it."""

    entry: Entry
    score: int
    totals: tuple[int, ...]
    board: Board
    laid: Laid | None = None


@dataclass(frozen=True)
class Mismatch:
    line: int
    player: str
    field: Literal["score", "total"]
    recorded: int
    computed: int


@dataclass(frozen=True)
class Rescored:
    turns: Sequence[Turn]
    totals: dict[str, int]
    """By nickname."""
    mismatches: Sequence[Mismatch]


def rescore(record: Record) -> Rescored:
    """Replay and score a record. Raises `BadRecord` at a move that cannot have been made."""
    board = record.equipment.empty_board()
    totals = [0] * len(record.players)
    recorded_totals = list(totals)
    turns: list[Turn] = []
    mismatches = []
    # The last play while it can be withdrawn, and the board before it.
    undo: tuple[Turn, Board] | None = None
    for entry in record.entries:
        laid, before = None, board
        with at_line(entry.line):
            if entry.kind == "play":
                laid = lay(record.equipment, board, _new_tiles(record, board, entry))
                score, board = laid.score, laid.board
            elif entry.kind == "withdrawn":
                if undo is None or undo[0].entry.player != entry.player:
                    raise Illegal("nothing_to_withdraw", _("There is no play to withdraw."))
                score, board, undo = -undo[0].score, undo[1], None
            else:
                score = _adjustment(record, entry)
        player = entry.player
        totals[player] += score
        turns.append(Turn(entry, score, tuple(totals), board, laid))
        if laid:
            undo = turns[-1], before
        if entry.kind == "resign":
            continue
        nick = record.players[player].nick
        # One slip is reported once, though every later total carries it.
        carried = recorded_totals[player]
        if entry.score != score:
            mismatches.append(Mismatch(entry.line, nick, "score", entry.score, score))
        if entry.total not in (totals[player], carried + entry.score, carried + score):
            mismatches.append(Mismatch(entry.line, nick, "total", entry.total, totals[player]))
        recorded_totals[player] = entry.total
    nicks = [player.nick for player in record.players]
    return Rescored(turns, dict(zip(nicks, totals, strict=True)), mismatches)


def _adjustment(record: Record, entry: Entry) -> int:
    if entry.kind in ("challenge_bonus", "time_penalty"):
        return entry.score
    if entry.kind not in ("rack_gained", "rack_lost"):
        return 0
    _check_alphabet(record, entry.tiles.replace("?", ""))
    worth = record.equipment.tiles.worth(entry.tiles)
    if entry.kind == "rack_lost":
        return -worth
    return 2 * worth if record.end_rule == "double" else worth


def _new_tiles(record: Record, board: Board, entry: Entry) -> list[tuple[Square, str]]:
    """The tiles that a play adds. Those on the board may be dots, letters or in brackets."""
    word = re.sub("[()]", "", entry.tiles)
    if "?" in word:
        raise Illegal("blank_needs_letter", _("Write a played blank as its letter, in lower case."))
    _check_alphabet(record, word.replace(EMPTY, ""))
    step = ACROSS if entry.position[0].isdigit() else DOWN
    row = int(re.sub("[^0-9]", "", entry.position)) - 1
    col = ord(re.sub("[0-9]", "", entry.position)) - ord("A")
    new = []
    for at, tile in enumerate(word):
        square = row + at * step[0], col + at * step[1]
        there = tile_at(board, square)
        if tile == EMPTY and there is None:
            raise Illegal(
                "nothing_there",
                _("%(word)s plays through %(square)s, where there is no tile."),
                word=word[:40],
                square=square_name(square),
            )
        if tile != EMPTY and (there or "").upper() != tile.upper():
            new.append((square, tile))
    return new


def _check_alphabet(record: Record, tiles: str) -> None:
    letters = record.equipment.tiles.letters
    for tile in re.findall(r"\[[^\]]{0,8}\]|.", tiles):
        if tile.upper() not in letters:
            raise Illegal(
                "unknown_alphabet",
                _("The tile %(tile)s is from an unknown alphabet. This game has %(letters)s."),
                tile=tile,
                letters="".join(letters),
            )
