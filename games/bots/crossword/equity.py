"""Equity: what a turn is worth in points, now and later. Hard and the review both rank by it.

It is the score, plus the worth of the tiles kept, less what the play opens to the next player. Once
the bag of a two-player game is empty, it is the margin that a search reaches by the end.
"""

from collections.abc import Mapping

import numpy as np

from games.bots.crossword.endgame import Endgame
from games.bots.crossword.graph import Array, WordGraph
from games.bots.crossword.leaves import weights_for
from games.bots.crossword.openings import openings
from games.bots.crossword.plays import Plays
from games.rules.contract import Model
from games.rules.crossword.board import Board, Equipment, tiles_on, with_tiles
from games.rules.crossword.layout import Square
from games.rules.crossword.tiles import on_rack
from games.rules.crossword.turns import SCORELESS_LIMIT

SHORTLIST = 4
"""How many plays are weighed for what they open. Further ones seldom come out on top."""
_POSITIONS_FOR_ONE_PLAY = 30


class Position(Model):
    """What the player to move knows."""

    board: Board
    rack: str
    bag_count: int
    players: int = 2
    scoreless_left: int = SCORELESS_LIMIT


class Ranking:
    """`best` is the index of a play. No other is given more equity, since it had less search."""

    def __init__(
        self, graph: WordGraph, equipment: Equipment, language: str, position: Position
    ) -> None:
        self._graph, self._equipment, self._position = graph, equipment, position
        self._weights = weights_for(language, equipment)
        self.plays = plays = Plays(graph, equipment, position.board, position.rack)
        self.work = plays.work
        unseen = equipment.tiles.without(tiles_on(position.board) + position.rack)
        self._unseen = "".join(tile * count for tile, count in unseen.items())
        is_one_rack = 0 < len(self._unseen) <= equipment.rack_size
        self.is_endgame = not position.bag_count and position.players == 2 and is_one_rack
        self.later = self._worth_of_kept(unseen)
        """By the part of the rack that is kept."""
        self.equities: Array = plays.scores + self.later[plays.kept]
        """By play. Each is a first guess until `weigh` has looked at it."""
        self._weighed: set[int] = set()
        self._usual_opening = 0.0
        self.best = self._search() if len(plays) else None

    def kept_by_best_exchange(self) -> int | None:
        """None unless an exchange is the best turn."""
        position = self._position
        if position.bag_count < self._equipment.rack_size:
            return None
        kept = int(self.later[:-1].argmax())
        if self.best is None:
            return kept
        # Scoreless turns end the game, so near their limit any play is better.
        is_better = self.later[kept] > self.equities[self.best] and position.scoreless_left > 3
        return kept if is_better else None

    def weigh(self, index: int) -> float:
        if index not in self._weighed:
            tiles, score = dict(self.plays.tiles(index)), int(self.plays.scores[index])
            self.equities[index] = self.equity_of(tiles, score)
            self._weighed.add(index)
        return float(self.equities[index])

    def equity_of(self, tiles: Mapping[Square, str], score: int) -> float:
        """Of any play, even of words that the graph lacks. With no tiles, of a pass."""
        rack, board = self.plays.rack, with_tiles(self._position.board, tiles)
        kept = rack.whole - rack.part("".join(map(on_rack, tiles.values())))
        if self.is_endgame:
            search = Endgame(self._graph, self._equipment, _POSITIONS_FOR_ONE_PLAY)
            equity = search.margin_after(board, score, rack.tiles(kept), self._unseen)
            self.work += search.work
        else:
            opened = self._opening(board) - self._usual_opening if tiles and len(self.plays) else 0
            equity = score + self.later[kept] - opened
        return float(equity if self.best is None else min(equity, self.equities[self.best]))

    def rank_of(self, tiles: Mapping[Square, str], equity: float) -> int:
        """1 for the best. A play's own first guess must not count as a better play."""
        plays, rack = self.plays, self.plays.rack
        ahead = np.flatnonzero(self.equities > equity + 1e-6)
        kept = rack.whole - rack.part("".join(map(on_rack, tiles.values())))
        near = ahead[plays.kept[ahead] == kept]
        near = near[np.argsort(self.equities[near])[:50]]
        return 1 + len(ahead) - any(dict(plays.tiles(index)) == tiles for index in near)

    def _search(self) -> int:
        plays, board = self.plays, self._position.board
        if self.is_endgame:
            search = Endgame(self._graph, self._equipment)
            margin, best = search.best(plays, board, self._unseen)
            self.work += search.work
            guesses = search.promise(plays, self._unseen)
            self.equities = guesses - guesses.max() + margin - 1
            self.equities[best], self._weighed = margin, {best}
            return best
        shortlist = np.argsort(-self.equities, kind="stable")[:SHORTLIST]
        boards = (with_tiles(board, dict(plays.tiles(index))) for index in shortlist)
        opened = np.array([self._opening(each) for each in boards])
        self._usual_opening = opened.mean()
        self.equities[shortlist] -= opened - self._usual_opening
        self._weighed = set(shortlist.tolist())
        return int(shortlist[self.equities[shortlist].argmax()])

    def _opening(self, board: Board) -> float:
        if not self._position.bag_count:
            return 0
        return float(openings(self._graph, self._equipment, board) @ self._weights.openings)

    def _worth_of_kept(self, unseen: Mapping[str, int]) -> Array:
        rack, bag, worth = self.plays.rack, self._position.bag_count, self._equipment.tiles.worth
        if bag:
            # As the bag runs out, there is less time to profit from good tiles.
            share = min(1, 0.5 + bag / (4 * self._equipment.rack_size))
            return self._weights.leave_worth(rack, unseen) * share
        later: Array = -2.0 * rack.total(worth)
        later[0] = 2 * worth(self._unseen)
        return later
