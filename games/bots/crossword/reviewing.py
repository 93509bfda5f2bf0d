"""The best plays at each turn of a game, and the points that were missed."""

from pathlib import Path
from typing import Literal

import numpy as np

from games.bots.crossword.plays import Plays
from games.bots.crossword.vocabulary import Vocabulary
from games.rules.contract import Json, Model
from games.rules.crossword.board import Board, Equipment, Laid, lay
from games.rules.crossword.layout import Square

PLAYS_SHOWN = 5
MAX_TURNS = 300
MAX_REVIEW_WORK = 30_000_000
"""In partial words. Turns past either limit are left out."""
_WORK_TO_SCORE, _WORK_TO_LAY = 10, 3000
"""What a play costs, in partial words."""


class PastTurn(Model):
    version: int
    """The position in the replay from which the turn was taken."""
    seat: int
    board: Board
    rack: str
    is_rack_whole: bool = True
    """A file may name only some of the tiles."""
    did: Literal["play", "withdrawn", "exchange", "pass"]
    cause: Literal["challenge", "timeout"] | None = None
    """Why a turn passed, if not by choice. A file does not say."""
    tiles: tuple[tuple[Square, str], ...] = ()


class PastGame(Model):
    equipment: Equipment
    vocabulary: Vocabulary
    turns: tuple[PastTurn, ...]
    rules_version: int = 1


def review(game: PastGame, folder: Path) -> Json:
    equipment = game.equipment
    graph = game.vocabulary.graph("".join(equipment.tiles.letters), folder)
    turns, work = [], 0
    for turn in game.turns[:MAX_TURNS]:
        plays = Plays(graph, equipment, turn.board, turn.rack)
        best, laid = _best(equipment, turn.board, plays)
        own = lay(equipment, turn.board, turn.tiles) if turn.tiles else None
        played, words = (_told(own), own.words) if own else (None, ())
        score = played["score"] if played and turn.did == "play" else 0
        turns.append(
            turn.model_dump(include={"version", "seat", "rack", "is_rack_whole", "did", "cause"})
            | {
                "played": played,
                "is_listed": all(game.vocabulary.may_count(word.text, graph) for word in words),
                "score": score,
                "best": best,
                # A word that is not in the list may well outscore all that are.
                "missed": max(0, best[0]["score"] - score) if best else 0,
                "is_search_whole": plays.is_complete,
            }
        )
        work += plays.work + _WORK_TO_SCORE * len(plays) + _WORK_TO_LAY * laid
        if work > MAX_REVIEW_WORK:
            break
    return {"turns": turns, "left_out": len(game.turns) - len(turns)}


def _best(equipment: Equipment, board: Board, plays: Plays) -> tuple[list[Json], int]:
    """The top plays by score, one a word, and how many plays were laid to find them."""
    by_word: dict[str, Json] = {}
    laid = 0
    for index in np.argsort(-plays.scores, kind="stable")[: 40 * PLAYS_SHOWN].tolist():
        play = _told(lay(equipment, board, plays.tiles(index)))
        laid += 1
        by_word.setdefault(play["word"].upper(), play)
        if len(by_word) == PLAYS_SHOWN:
            break
    return list(by_word.values()), laid


def _told(laid: Laid) -> Json:
    return {
        "word": laid.words[0].text,
        "position": laid.position,
        "score": laid.score,
        "tiles": [[row, col, face] for (row, col), face in sorted(laid.tiles.items())],
    }
