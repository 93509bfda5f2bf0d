"""The end of a two-player game, where the unseen tiles are the other rack."""

from dataclasses import dataclass
from math import inf

import numpy as np

from games.bots.crossword.graph import Array, WordGraph
from games.bots.crossword.plays import Plays
from games.rules.crossword.board import Board, Equipment, with_tiles

WIDTHS = (10, 3, 2, 1, 1, 1, 1, 1)
"""How many of the most promising plays are tried at each depth."""
MAX_POSITIONS = 120
MAX_WORK = 3_000_000


@dataclass
class Endgame:
    """An alpha-beta search for the widest final margin."""

    graph: WordGraph
    equipment: Equipment
    max_positions: int = MAX_POSITIONS
    positions: int = 0
    work: int = 0

    def best(self, plays: Plays, board: Board, theirs: str) -> tuple[float, int]:
        """The margin and the index of one of `plays`, of which there must be some."""
        return self._best(plays, board, theirs, 0, -inf, inf)

    def margin_after(
        self,
        board: Board,
        score: int,
        kept: str,
        theirs: str,
        depth: int = 0,
        floor: float = -inf,
        ceiling: float = inf,
    ) -> float:
        """What a turn gains on the other player by the end. `board` is the one that it leaves."""
        if not kept:
            return score + 2 * self.equipment.tiles.worth(theirs)
        return score - self._margin(board, theirs, kept, depth + 1, score - ceiling, score - floor)

    def _best(
        self, plays: Plays, board: Board, theirs: str, depth: int, floor: float, ceiling: float
    ) -> tuple[float, int]:
        promise = self.promise(plays, theirs)
        best = -inf, 0
        for index in _shortlist(plays, promise, WIDTHS[depth]):
            score, kept = int(plays.scores[index]), plays.rack.tiles(plays.kept[index])
            after = with_tiles(board, dict(plays.tiles(index)))
            window = max(floor, best[0]), ceiling
            margin = self.margin_after(after, score, kept, theirs, depth, *window)
            if margin > best[0]:
                best = margin, index
            if margin >= ceiling or self.positions > self.max_positions or self.work > MAX_WORK:
                break
        return best

    def _margin(
        self,
        board: Board,
        mine: str,
        theirs: str,
        depth: int,
        floor: float,
        ceiling: float,
        they_are_stuck: bool = False,
    ) -> float:
        """What the player to move gains on the other from here on."""
        if depth < len(WIDTHS):
            plays = Plays(self.graph, self.equipment, board, mine, MAX_WORK // 4)
            self.positions += 1
            self.work += plays.work
            if len(plays):
                return self._best(plays, board, theirs, depth, floor, ceiling)[0]
            if not they_are_stuck:
                return -self._margin(board, theirs, mine, depth, -ceiling, -floor, True)
        return self.equipment.tiles.worth(theirs) - self.equipment.tiles.worth(mine)

    def promise(self, plays: Plays, theirs: str) -> Array:
        """A guess at the margin. Tiles that could all be played now will likely go out next."""
        rack, worth = plays.rack, self.equipment.tiles.worth
        later = -2.0 * rack.total(worth) - rack.sizes
        np.maximum.at(later, rack.whole - plays.kept, plays.scores + worth(theirs))
        later -= 2 * worth(theirs)  # Their reply.
        later[0] = 2 * worth(theirs)
        promise: Array = plays.scores + later[plays.kept]
        return promise


def _shortlist(plays: Plays, promise: Array, width: int) -> list[int]:
    """The most promising plays, with no more than two that keep the same tiles."""
    chosen: list[int] = []
    for index in np.argsort(-promise, kind="stable")[: 20 * width].tolist():
        if sum(plays.kept[other] == plays.kept[index] for other in chosen) < 2:
            chosen.append(index)
            if len(chosen) == width:
                break
    return chosen
