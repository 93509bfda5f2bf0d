"""How each level picks its turn."""

from collections import Counter
from pathlib import Path
from random import Random

import numpy as np

from games.bots.crossword.endgame import Endgame
from games.bots.crossword.graph import Array, WordGraph
from games.bots.crossword.leaves import leave_worth
from games.bots.crossword.plays import Plays
from games.bots.crossword.vocabulary import Vocabulary
from games.rules.contract import Json
from games.rules.crossword.board import Equipment, tiles_on
from games.rules.crossword.tiles import TileSet, on_rack

EASY, MEDIUM, HARD = 1, 2, 3
MODEST_SCORES = (0.7, 1.5)
"""What the easy level aims at, in values of an average rack."""
EASY_CHALLENGE_CHANCE = 0.5
PASS = {"type": "pass"}


def action(view: Json, level: int, vocabulary: Vocabulary, seed: str, folder: Path) -> Json:
    random, equipment = Random(seed), _equipment(view)
    alphabet = "".join(equipment.tiles.letters)
    if view["challengeable"] and (level > EASY or random.random() < EASY_CHALLENGE_CHANCE):
        graph = vocabulary.graph(alphabet, folder)
        if not all(vocabulary.may_count(word, graph) for word in view["challengeable"]):
            return {"type": "challenge"}
    if view["going_out"]:
        return PASS

    graph = vocabulary.graph(alphabet, folder, common_only=level == EASY)
    plays = Plays(graph, equipment, tuple(view["board"]), "".join(view["rack"]))
    if level == HARD:
        return _hard(view, graph, equipment, plays, random)
    if not len(plays):
        return _exchange(plays, 0) if _may_exchange(view) else PASS
    merit = _modesty(equipment, plays, random) if level == EASY else plays.scores
    return _play(plays, _one_of_the_best(merit, random))


def _modesty(equipment: Equipment, plays: Plays, random: Random) -> Array:
    """Rate plays for an easy bot: near a modest score, with several tiles to open the board."""
    tiles = equipment.tiles.all_tiles()
    average_rack = equipment.rack_size * equipment.tiles.worth(tiles) / len(tiles)
    aim = random.uniform(*MODEST_SCORES) * average_rack
    laid = plays.rack.size - plays.rack.sizes[plays.kept]
    merit: Array = np.minimum(laid, 4) - np.abs(plays.scores - aim)
    return merit


def _hard(view: Json, graph: WordGraph, equipment: Equipment, plays: Plays, random: Random) -> Json:
    rack, bag = plays.rack, view["bag_count"]
    unseen = "".join(tile * count for tile, count in sorted(view["unseen"].items()))
    if not bag and len(view["order"]) == 2 and len(plays):
        return _play(plays, Endgame(graph, equipment).best(plays, tuple(view["board"]), unseen))

    if bag:
        # As the bag runs out, there is less time to profit from good tiles.
        later = leave_worth(rack, equipment, view["unseen"]) * min(1, 0.5 + bag / (4 * rack.size))
    else:
        later = -2.0 * rack.total(equipment.tiles.worth)
        later[0] = 2 * equipment.tiles.worth(unseen)
    merit = plays.scores + later[plays.kept]
    if _may_exchange(view):
        kept = int(later[: rack.whole].argmax())
        # Scoreless turns end the game, so near their limit any play is better.
        if not len(plays) or (later[kept] > merit.max() and view["scoreless_left"] > 3):
            return _exchange(plays, kept)
    return _play(plays, _one_of_the_best(merit, random)) if len(plays) else PASS


def _one_of_the_best(merit: Array, random: Random) -> int:
    return int(random.choice(np.flatnonzero(merit == merit.max()).tolist()))


def _may_exchange(view: Json) -> bool:
    return bool(view["bag_count"] >= view["rack_size"])


def _exchange(plays: Plays, kept: int) -> Json:
    return {"type": "exchange", "letters": plays.rack.tiles(plays.rack.whole - kept)}


def _play(plays: Plays, index: int) -> Json:
    tiles = [
        {"row": row, "col": col, "letter": face.upper(), "blank": face.islower()}
        for (row, col), face in plays.tiles(index)
    ]
    return {"type": "play", "tiles": tiles}


def _equipment(view: Json) -> Equipment:
    seen = Counter(map(on_rack, [*tiles_on(view["board"]), *view["rack"]]))
    counts = {tile: count + seen[tile] for tile, count in view["unseen"].items()}
    return Equipment(
        layout=view["layout"],
        tiles=TileSet(counts=counts, values=view["values"]),
        rack_size=view["rack_size"],
        bingo_bonus=view["bingo_bonus"],
    )
