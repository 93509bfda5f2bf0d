"""Derives Crossword Builder's house tiles, bingo bonus and reach from the standard word list.

python scripts/derive_crossword.py

The results stand in games/rules/crossword/presets.py, and docs/games/crossword.md has the method.
"""

import json
import math
import statistics
from collections import Counter
from itertools import combinations
from string import ascii_uppercase

from dictionary.lexicon import english
from games.rules.crossword.tiles import BLANK, TileSet
from games.rules.draws import Draws

LETTER_TILES = 98
BLANKS = 2
RACK = 7
TOP_VALUE = 10
SAMPLED_RACKS = 1000


def letter_shares(words: set[str]) -> dict[str, float]:
    """Each letter's share of the words that one turn can make, every length weighing the same.

    A word that is another plus S is left out, or the bag would be full of them.
    """
    stems = [word for word in words if not (word.endswith("S") and word[:-1] in words)]
    lengths = range(3, RACK + 2)
    shares = dict.fromkeys(ascii_uppercase, 0.0)
    for length in lengths:
        seen = Counter("".join(word for word in stems if len(word) == length))
        for letter, count in seen.items():
            shares[letter] += count / seen.total() / len(lengths)
    return shares


def letter_counts(shares: dict[str, float]) -> dict[str, int]:
    """Sainte-Laguë apportionment, after one tile for each letter."""
    counts = dict.fromkeys(shares, 1)
    while sum(counts.values()) < LETTER_TILES:
        counts[max(shares, key=lambda letter: shares[letter] / (2 * counts[letter] + 1))] += 1
    return counts


def letter_values(shares: dict[str, float]) -> dict[str, int]:
    """A power of rarity, such that the commonest letter scores 1 and the rarest `TOP_VALUE`."""
    most, least = max(shares.values()), min(shares.values())
    power = math.log(TOP_VALUE) / math.log(most / least)
    return {letter: round((most / share) ** power) for letter, share in shares.items()}


def bingo_chance(tiles: TileSet, anagrams: set[str]) -> float:
    """The exact chance that a first rack spells a word with all its tiles."""
    bingos = {
        "".join(letters) + BLANK * blanks
        for word in anagrams
        if len(word) == RACK
        for blanks in range(BLANKS + 1)
        for letters in combinations(word, RACK - blanks)
    }
    racks = sum(
        math.prod(math.comb(tiles.counts[tile], rack.count(tile)) for tile in set(rack))
        for rack in bingos
    )
    return racks / math.comb(LETTER_TILES + BLANKS, RACK)


def reach(tiles: TileSet, anagrams: set[str]) -> int:
    """The length of the longest word in the median rack without blanks."""
    draws, bag = Draws("reach"), tiles.all_tiles().replace(BLANK, "")
    lengths = []
    for _ in range(SAMPLED_RACKS):
        left = list(bag)
        rack = sorted(left.pop(draws.below(len(left))) for _ in range(RACK))
        parts = (part for size in range(RACK, 1, -1) for part in combinations(rack, size))
        lengths.append(next((len(part) for part in parts if "".join(part) in anagrams), 0))
    return statistics.median_low(lengths)


def derive() -> dict[str, str | float]:
    listed = english.words_up_to(english.LISTS["standard"])
    words = {word.upper() for word in listed if len(word) <= RACK + 1}
    anagrams = {"".join(sorted(word)) for word in words}
    shares = letter_shares(words)
    tiles = TileSet(
        counts=letter_counts(shares) | {BLANK: BLANKS}, values=letter_values(shares) | {BLANK: 0}
    )
    chance = bingo_chance(tiles, anagrams)
    mean_rack = RACK * tiles.worth(tiles.all_tiles()) / (LETTER_TILES + BLANKS)
    return {
        "tiles": tiles.as_text(),
        "mean_rack_value": round(mean_rack, 1),
        "bingo_chance": round(chance, 4),
        "bingo_bonus": 5 * round(mean_rack * -math.log2(chance) / 5),
        "reach": reach(tiles, anagrams),
    }


if __name__ == "__main__":
    print(json.dumps(derive(), indent=2))
