"""The first release's Hard, which `crossword_match.py` measures the present one against.

What it thinks kept tiles are worth is a model-written estimate for English.
"""

from collections.abc import Mapping
from pathlib import Path
from random import Random

import numpy as np

from games.bots.crossword import levels
from games.bots.crossword.endgame import Endgame
from games.bots.crossword.graph import Array
from games.bots.crossword.plays import Plays
from games.bots.crossword.rack import Rack
from games.bots.crossword.vocabulary import Vocabulary
from games.rules.contract import Json
from games.rules.crossword.board import Equipment
from games.rules.crossword.tiles import BLANK

VOWELS = frozenset("AEIOUÀÁÂÄÅÈÉÊËÍÎÏÓÔÖØÙÚÛÜ")

# fmt: off
EASE = {
    "A": 0.5, "B": -4.0, "C": -1.2, "D": -1.0, "E": 1.5, "F": -5.0, "G": -3.8, "H": -1.7,
    "I": -1.5, "J": -7.2, "K": -4.8, "L": -0.8, "M": -1.5, "N": -0.3, "O": -1.2, "P": -2.5,
    "Q": -19.0, "R": 0.8, "S": 7.3, "T": -0.5, "U": -4.8, "V": -8.3, "W": -6.4, "X": -2.3,
    "Y": -3.6, "Z": -3.5, BLANK: 25.0,
}
"""How well a tile goes into words, apart from its value."""
# fmt: on
UNKNOWN_EASE = -5.0
SHARE_OF_VALUE = 0.7
TWIN_COSTS = {"E": 3.0, "I": 5.0, "U": 6.0, "S": 6.0, "A": 4.5, "O": 3.5, BLANK: 8.0}
"""For each pair of the same tile."""
TWIN_COST = 4.0
Q_WITH_U = 9.0
BEST_VOWEL_SHARE = 0.42
IMBALANCE_COST = 2.0
SYNERGY = 0.45
"""For each pair of different tiles from `BINGO_TILES`."""
BINGO_TILES = frozenset("AEINRSTLD" + BLANK)


def action(view: Json, vocabulary: Vocabulary, seed: str, folder: Path) -> Json:
    """For two players, with no challenges."""
    equipment, board, bag = levels.equipment_in(view), tuple(view["board"]), view["bag_count"]
    graph = vocabulary.graph("".join(equipment.tiles.letters), folder)
    plays = Plays(graph, equipment, board, "".join(view["rack"]))
    if not bag and len(plays):
        theirs = "".join(tile * count for tile, count in sorted(view["unseen"].items()))
        return levels.play(plays, Endgame(graph, equipment).best(plays, board, theirs)[1])
    rack = plays.rack
    later = leave_worth(rack, equipment, view["unseen"]) * min(1, 0.5 + bag / (4 * rack.size))
    merit = plays.scores + later[plays.kept]
    if bag >= equipment.rack_size:
        kept = int(later[: rack.whole].argmax())
        if not len(plays) or (later[kept] > merit.max() and view["scoreless_left"] > 3):
            return levels.exchange(plays, kept)
    if not len(plays):
        return levels.PASS
    return levels.play(plays, Random(seed).choice(np.flatnonzero(merit == merit.max()).tolist()))


def leave_worth(rack: Rack, equipment: Equipment, unseen: Mapping[str, int]) -> Array:
    """What the tiles kept after a play are worth, for each part of the rack."""
    bingo_weight = 0.5 + min(equipment.bingo_bonus, 100) / 100
    twins = rack.counts * (rack.counts - 1) / 2
    fitting = (rack.counts > 0) @ np.array([tile in BINGO_TILES for tile in rack.kinds], int)
    has_q, has_u = (rack.total(letter.__eq__) > 0 for letter in "QU")
    ease = (
        rack.total(lambda tile: EASE.get(tile, UNKNOWN_EASE))
        - twins @ np.array([TWIN_COSTS.get(tile, TWIN_COST) for tile in rack.kinds])
        + SYNERGY * fitting * (fitting - 1) / 2
        + Q_WITH_U * (has_q & has_u)
        - IMBALANCE_COST * _imbalance(rack, unseen)
    )
    worth: Array = bingo_weight * ease + SHARE_OF_VALUE * rack.total(equipment.tiles.worth)
    return worth


def _imbalance(rack: Rack, unseen: Mapping[str, int]) -> Array:
    """The expected square of the next rack's distance from the best number of vowels."""
    share = sum(unseen.get(vowel, 0) for vowel in VOWELS) / max(1, sum(unseen.values()))
    drawn = rack.size - rack.sizes
    vowels = rack.total(lambda tile: BEST_VOWEL_SHARE if tile == BLANK else tile in VOWELS)
    surplus = vowels + drawn * share - BEST_VOWEL_SHARE * rack.size
    imbalance: Array = surplus**2 + drawn * share * (1 - share)
    return imbalance
