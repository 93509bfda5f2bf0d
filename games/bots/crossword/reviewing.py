"""The best plays at each turn of a game by equity, and how far the turn fell short of them."""

from pathlib import Path
from typing import Literal

import numpy as np

from games.bots.crossword.equity import Position, Ranking
from games.bots.crossword.graph import Array, WordGraph
from games.bots.crossword.vocabulary import Vocabulary
from games.rules.contract import Json, Model
from games.rules.crossword.board import Equipment, Laid, lay
from games.rules.crossword.layout import Square
from games.rules.crossword.tiles import on_rack

BINGOS_SHOWN = 3
PLAYS_SHOWN = 5
MAX_TURNS = 300
MAX_REVIEW_WORK = 30_000_000
"""In partial words. Turns past either limit are left out."""
_WORK_TO_SCORE, _WORK_TO_LAY = 10, 3000
"""What a play costs, in partial words."""


class PastTurn(Position):
    version: int
    """The position in the replay from which the turn was taken."""
    seat: int
    scores: tuple[int, ...] = ()
    """Before the turn, by seat."""
    is_rack_whole: bool = True
    """A file may name only some of the tiles."""
    did: Literal["play", "withdrawn", "exchange", "pass"]
    cause: Literal["challenge", "timeout"] | None = None
    """Why a turn passed, if not by choice."""
    tiles: tuple[tuple[Square, str], ...] = ()
    exchanged: str = ""
    """A file may not name them."""


class PastGame(Model):
    equipment: Equipment
    vocabulary: Vocabulary
    turns: tuple[PastTurn, ...]
    rules_version: int = 1


def review(game: PastGame, folder: Path) -> Json:
    graph = game.vocabulary.graph("".join(game.equipment.tiles.letters), folder)
    turns, work = [], 0
    for turn in game.turns[:MAX_TURNS]:
        reviewer = Reviewer(graph, game.equipment, game.vocabulary, turn)
        told = turn.model_dump(exclude={*Position.model_fields, "tiles"} - {"rack"})
        turns.append(told | reviewer.judge(turn))
        work += reviewer.work
        if work > MAX_REVIEW_WORK:
            break
    return {"turns": turns, "left_out": len(game.turns) - len(turns)}


class Reviewer:
    """One position. `best` has its top plays, one a word."""

    def __init__(
        self, graph: WordGraph, equipment: Equipment, vocabulary: Vocabulary, position: Position
    ) -> None:
        self._graph, self._equipment, self._vocabulary = graph, equipment, vocabulary
        self._board, self._laid = position.board, 0
        self.ranking = ranking = Ranking(graph, equipment, vocabulary.language, position)
        rack = ranking.plays.rack
        is_bingo = rack.size - rack.sizes[ranking.plays.kept] == equipment.rack_size
        best = self._top(np.arange(len(ranking.plays)), PLAYS_SHOWN)
        bingos = self._top(np.flatnonzero(is_bingo), BINGOS_SHOWN)
        self.best, self.bingos = ([self._told(*each) for each in some] for some in (best, bingos))

    @property
    def work(self) -> int:
        ranking = self.ranking
        return ranking.work + _WORK_TO_SCORE * len(ranking.plays) + _WORK_TO_LAY * self._laid

    def judge(self, turn: PastTurn) -> Json:
        ranking, plays = self.ranking, self.ranking.plays
        own = lay(self._equipment, turn.board, turn.tiles) if turn.tiles else None
        played = own and self._own(own)
        stood = played if turn.did == "play" else None
        equity = stood["equity"] if stood else self._equity_without_play(turn)
        exchange: Json | None = None
        if (kept := ranking.kept_by_best_exchange()) is not None:
            exchange = {
                "letters": plays.rack.tiles(plays.rack.whole - kept),
                "kept": plays.rack.tiles(kept),
                "equity": round(float(ranking.later[kept]), 1),
            }
        top = exchange or next(iter(self.best), None)
        words = own.words if own else ()
        made_bingo = stood and len(turn.tiles) == self._equipment.rack_size
        return {
            "played": played,
            "is_listed": all(self._vocabulary.may_count(word.text, self._graph) for word in words),
            "score": stood["score"] if stood else 0,
            "equity": equity,
            "best": self.best,
            "exchange": exchange,
            "missed": max(0, round(top["equity"] - equity)) if top else 0,
            "top_score": int(plays.scores.max(initial=0)),
            "missed_bingos": [] if made_bingo else self.bingos,
            "play_count": len(plays),
            "is_endgame": ranking.is_endgame,
            "is_search_whole": plays.is_complete,
        }

    def _own(self, laid: Laid) -> Json:
        tiles = _tiles(laid)
        shown = (play for play in (*self.best, *self.bingos) if play["tiles"] == tiles)
        return next(shown, None) or self._told(laid, self.ranking.equity_of(laid.tiles, laid.score))

    def _equity_without_play(self, turn: PastTurn) -> float:
        rack, later = self.ranking.plays.rack, self.ranking.later
        if turn.did != "exchange":
            return round(self.ranking.equity_of({}, 0), 1)
        # Where a file names no tiles, the player gets the benefit of the doubt.
        part = rack.part(turn.exchanged)
        return round(float(later[rack.whole - part] if part else later[:-1].max()), 1)

    def _top(self, among: Array, count: int) -> list[tuple[Laid, float]]:
        ranking = self.ranking
        order = np.lexsort((among != ranking.best, -ranking.equities[among]))
        by_word: dict[str, tuple[Laid, float]] = {}
        for index in among[order[: 40 * count]].tolist():
            laid = lay(self._equipment, self._board, ranking.plays.tiles(index))
            self._laid += 1
            if (word := laid.words[0].text.upper()) not in by_word:
                by_word[word] = laid, ranking.weigh(index)
            if len(by_word) == count:
                break
        return sorted(by_word.values(), key=lambda each: -each[1])

    def _told(self, laid: Laid, equity: float) -> Json:
        rack = self.ranking.plays.rack
        spent = rack.part("".join(map(on_rack, laid.tiles.values())))
        return {
            "word": laid.words[0].text,
            "position": laid.position,
            "score": laid.score,
            "kept": rack.tiles(rack.whole - spent),
            "equity": round(equity, 1),
            "rank": self.ranking.rank_of(laid.tiles, equity),
            "tiles": _tiles(laid),
        }


def _tiles(laid: Laid) -> list[list[int | str]]:
    return [[row, col, face] for (row, col), face in sorted(laid.tiles.items())]
