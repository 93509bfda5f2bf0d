"""Derives Crossword Builder's house tiles, bingo bonus and reach from a language's standard list.

python scripts/derive_crossword.py [LANGUAGE]

The tiles and the bonus stand in the language's declaration.
docs/internals/crossword.md has the method.
"""

import argparse
import json
import math
import statistics
from collections import Counter
from itertools import combinations

from dictionary.lexicon import languages
from dictionary.lexicon.word_lists import LISTS
from games.rules.crossword.tiles import BLANK, TileSet
from games.rules.draws import Draws

LETTER_TILES = 98
BLANKS = 2
RACK = 7
TOP_VALUE = 10
RAREST_RATIO = 100
"""A letter that is rarer than this, against the commonest, counts as this rare."""
LEAST_SHARE = 0.0005
"""A letter with less is all but foreign, as W is to Spanish. Only a blank can play it."""
SAMPLED_RACKS = 1000


def letter_shares(words: set[str], alphabet: str) -> dict[str, float]:
    """Each letter's share of the words that one turn can make, every length weighing the same.

    A word that is another plus S is left out, or the bag would be full of them.
    """
    stems = [word for word in words if not (word.endswith("S") and word[:-1] in words)]
    lengths = range(3, RACK + 2)
    shares = dict.fromkeys(alphabet, 0.0)
    for length in lengths:
        seen = Counter("".join(word for word in stems if len(word) == length))
        for letter, count in seen.items():
            shares[letter] += count / seen.total() / len(lengths)
    return shares


def letter_counts(shares: dict[str, float]) -> dict[str, int]:
    """Sainte-Laguë apportionment, after one tile for each letter."""
    counts = {letter: int(share >= LEAST_SHARE) for letter, share in shares.items()}
    while sum(counts.values()) < LETTER_TILES:
        counts[max(shares, key=lambda letter: shares[letter] / (2 * counts[letter] + 1))] += 1
    return counts


def letter_values(shares: dict[str, float]) -> dict[str, int]:
    """A power of rarity, such that the commonest letter scores 1 and the rarest `TOP_VALUE`."""
    most = max(shares.values())
    least = max(min(shares.values()), most / RAREST_RATIO)
    power = math.log(TOP_VALUE) / math.log(most / least)
    return {letter: round((most / max(share, least)) ** power) for letter, share in shares.items()}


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


def derive(code: str = languages.DEFAULT) -> dict[str, str | float]:
    language = languages.get(code)
    listed = language.words.words_up_to(LISTS["standard"])
    words = {word.upper() for word in listed if len(word) <= RACK + 1}
    anagrams = {"".join(sorted(word)) for word in words}
    shares = letter_shares(words, language.alphabet.upper())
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="?", default="en", choices=languages.installed())
    print(json.dumps(derive(parser.parse_args().language), indent=2, ensure_ascii=False))
