"""How each level picks its turn."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from games.bots.crossword.equity import Position, Ranking
from games.bots.crossword.graph import Array
from games.bots.crossword.plays import Plays
from games.bots.crossword.vocabulary import Vocabulary
from games.rules.contract import Json
from games.rules.crossword.board import Equipment, tiles_on
from games.rules.crossword.tiles import TileSet, on_rack


@dataclass(frozen=True)
class Level:
    up_to_size: int | None = None
    """The rarest tier of words that it plays."""
    aims: tuple[float, float] | None = None
    """The scores that it is content with, in values of an average rack."""
    challenge_chance: float = 1


EASY, MEDIUM, HARD, CASUAL, STEADY = 1, 2, 3, 4, 5
LEVELS = {
    EASY: Level(35, (0.7, 1.5), 0.5),
    CASUAL: Level(35, (1.0, 2.2), 0.7),
    STEADY: Level(35, (1.4, 3.2), 0.9),
    MEDIUM: Level(50),
    HARD: Level(),
}
PASS = {"type": "pass"}


def action(view: Json, level: int, vocabulary: Vocabulary, seed: str, folder: Path) -> Json:
    random, equipment, ways = Random(seed), equipment_in(view), LEVELS[level]
    alphabet = "".join(equipment.tiles.letters)
    if view["challengeable"] and random.random() < ways.challenge_chance:
        graph = vocabulary.graph(alphabet, folder)
        if not all(vocabulary.may_count(word, graph) for word in view["challengeable"]):
            return {"type": "challenge"}
    if view["going_out"]:
        return PASS

    graph = vocabulary.graph(alphabet, folder, ways.up_to_size)
    position = position_in(view)
    if level == HARD:
        return _hard(Ranking(graph, equipment, vocabulary.language, position))
    plays = Plays(graph, equipment, position.board, position.rack)
    if not len(plays):
        return exchange(plays, 0) if position.bag_count >= equipment.rack_size else PASS
    merit = _modesty(equipment, plays, random.uniform(*ways.aims)) if ways.aims else plays.scores
    return play(plays, _one_of_the_best(merit, random))


def _modesty(equipment: Equipment, plays: Plays, aim: float) -> Array:
    """Rate plays for a gentle bot: near a modest score, with several tiles to open the board."""
    tiles = equipment.tiles.all_tiles()
    average_rack = equipment.rack_size * equipment.tiles.worth(tiles) / len(tiles)
    laid = plays.rack.size - plays.rack.sizes[plays.kept]
    merit: Array = np.minimum(laid, 4) - np.abs(plays.scores - aim * average_rack)
    return merit


def _hard(ranking: Ranking) -> Json:
    if (kept := ranking.kept_by_best_exchange()) is not None:
        return exchange(ranking.plays, kept)
    return PASS if ranking.best is None else play(ranking.plays, ranking.best)


def _one_of_the_best(merit: Array, random: Random) -> int:
    return int(random.choice(np.flatnonzero(merit == merit.max()).tolist()))


def exchange(plays: Plays, kept: int) -> Json:
    return {"type": "exchange", "letters": plays.rack.tiles(plays.rack.whole - kept)}


def play(plays: Plays, index: int) -> Json:
    tiles = [
        {"row": row, "col": col, "letter": face.upper(), "blank": face.islower()}
        for (row, col), face in plays.tiles(index)
    ]
    return {"type": "play", "tiles": tiles}


def position_in(view: Json) -> Position:
    return Position(
        board=view["board"],
        rack="".join(view["rack"]),
        bag_count=view["bag_count"],
        players=len(view["order"]),
        scoreless_left=view["scoreless_left"],
    )


def equipment_in(view: Json) -> Equipment:
    seen = Counter(map(on_rack, [*tiles_on(view["board"]), *view["rack"]]))
    counts = {tile: count + seen[tile] for tile, count in view["unseen"].items()}
    return Equipment(
        layout=view["layout"],
        tiles=TileSet(counts=counts, values=view["values"]),
        rack_size=view["rack_size"],
        bingo_bonus=view["bingo_bonus"],
    )
