"""A round solved exactly, by backward passes over the fragments.

A fragment is alive if a longer word of the defending list, of the minimum length or more, holds it
(in `classic`, begins with it).
A letter is safe if it leaves a fragment that is alive and completes no word. Any other letter loses
the round, at once or to a challenge, and so does a challenge of a live fragment.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np

from games.bots.pwuca.fragments import (
    Bytes,
    Fragments,
    Growth,
    Mask,
    growths,
    number_fragments,
)
from games.bots.pwuca.vocabulary import ENGLISH
from games.rules.pwuca.model import Variant

# A word's rarity is the place of its size in `word_lists.SIZES`, from 0 to 4.
COMMONEST = 0
COMMON = 1
EVERYDAY = 2
RAREST = 4
ONLY_OFFENSIVE = 5
NO_WORD = 7

# A fragment's byte. Its rarity is that of the commonest word that would defend it.
RARITY = 0b111
COMPLETES = 0b1000
OFFENSIVE = 0b1_0000
_WINS_FOR_ITS_MAKER = 0b10_0000


@dataclass(frozen=True)
class Solution:
    fragments: Fragments
    table: Bytes
    _havens: dict[int, Bytes] = field(default_factory=dict)

    def byte(self, fragment: str) -> int:
        number = self.fragments.find(fragment)
        return NO_WORD if number is None else int(self.table[number])

    def rarity(self, fragment: str) -> int:
        return self.byte(fragment) & RARITY

    def is_alive(self, fragment: str) -> bool:
        return self.rarity(fragment) != NO_WORD

    def completes(self, fragment: str) -> bool:
        return bool(self.byte(fragment) & COMPLETES)

    def is_sayable(self, fragment: str, rarest: int = RAREST) -> bool:
        """Whether a bot or a hint may make it: neither it nor its best defence offends."""
        return self.byte(fragment) & (OFFENSIVE | RARITY) <= rarest

    def growths(self, fragment: str) -> list[Growth]:
        return growths(fragment, self.fragments.alphabet, self.fragments.variant)

    def safe_letters(self, fragment: str) -> list[Growth]:
        return [grown for grown in self.growths(fragment) if is_safe(self.byte(grown.fragment))]

    def winning_letters(self, fragment: str, players: int = 2) -> list[Growth]:
        """Those after which their player need not lose, whatever all the others do."""
        return [
            grown
            for grown in self.safe_letters(fragment)
            if self._is_haven_for_its_maker(grown.fragment, players)
        ]

    def _is_haven_for_its_maker(self, fragment: str, players: int) -> bool:
        if players == 2:
            return bool(self.byte(fragment) & _WINS_FOR_ITS_MAKER)
        if players not in self._havens:
            self._havens[players] = havens(self.fragments, safe_mask(self.table), players)
        return bool(self._havens[players][self.fragments.find(fragment)] >> (players - 1))


def is_safe(byte: int) -> bool:
    return byte & (COMPLETES | RARITY) < NO_WORD


def safe_mask(table: Bytes) -> Mask:
    return table & (COMPLETES | RARITY) < NO_WORD


def sayable_mask(table: Bytes, rarest: int = RAREST) -> Mask:
    return table & (OFFENSIVE | RARITY) <= rarest


def solve(
    fragments: Fragments, completing: Mask, defending: Bytes, offensive: Mask, min_length: int
) -> Bytes:
    """Each fragment's byte. `defending` is its own rarity as a word, or `NO_WORD`."""
    table = np.full(len(fragments), NO_WORD, np.uint8)
    for length in range(fragments.longest, 0, -1):
        level = fragments.of_length(length)
        rarities = table[level]
        if length >= min_length:
            own = defending[level]
            own = np.where(offensive[level], np.maximum(own, ONLY_OFFENSIVE), own)
            rarities = np.minimum(rarities, own)
        for parts in fragments.parts(level):
            np.minimum.at(table, parts, rarities)
    counted = slice(int(fragments.starts[min(min_length, fragments.longest + 1)]), None)
    table[counted][completing[counted]] |= COMPLETES
    table[offensive] |= OFFENSIVE
    table[havens(fragments, safe_mask(table), 2) >> 1 == 1] |= _WINS_FOR_ITS_MAKER
    return table


def havens(fragments: Fragments, safe: Mask, players: int, own: Mask | None = None) -> Bytes:
    """For each fragment, bit k says that the player k seats after the mover need not lose.

    The mover needs one letter that leads to a haven; for anyone else, every safe letter must.
    `own` limits the letters of the player in question.
    """
    result = np.full(len(fragments), (1 << players) - 2, np.uint8)
    for length in range(fragments.longest, 0, -1):
        level = fragments.of_length(length)
        made = np.flatnonzero(safe[level]) + level.start
        after = result[made]
        saves = after >> (players - 1) == 1
        if own is not None:
            saves &= own[made]
        for parents in fragments.parents(made):
            result[parents[saves]] |= 1
            for seats_on in range(1, players):
                is_exposed = after & (1 << (seats_on - 1)) == 0
                result[parents[is_exposed]] &= 0xFF ^ (1 << seats_on)
    return result


def solve_lists(
    completing: Collection[str],
    defending: Collection[str],
    min_length: int,
    variant: Variant = "both",
    alphabet: str = ENGLISH.alphabet,
) -> Solution:
    """Any two lists of words in that alphabet."""
    lines = "".join(f"{word}\n" for word in [*completing, *defending])
    fragments, numbers = number_fragments(lines, alphabet)
    mirrors = fragments.find_mirrors() if variant == "flip" else None
    fragments = replace(fragments, variant=variant, mirrors=mirrors)
    completes, nothing = np.zeros((2, len(fragments)), np.bool_)
    completes[numbers[: len(completing)]] = True
    rarities = np.full(len(fragments), NO_WORD, np.uint8)
    rarities[numbers[len(completing) :]] = 0
    return Solution(fragments, solve(fragments, completes, rarities, nothing, min_length))
