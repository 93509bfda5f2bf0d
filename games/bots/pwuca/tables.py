"""Each vocabulary's tables: made on first use, then memory-mapped by every process."""

import os
import shutil
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dictionary.lexicon.word_lists import LISTS, SIZES, ListName
from games.bots.pwuca.fragments import Bytes, Fragments, number_fragments
from games.bots.pwuca.solution import NO_WORD, OFFENSIVE, RARITY, Solution, solve
from games.bots.pwuca.vocabulary import ENGLISH, Vocabulary
from games.bots.storing import kept_array
from games.rules.pwuca.model import Variant

_FORMAT = 3
_OWN_LISTS_KEPT = 8


def built_in(
    folder: Path,
    completing: ListName,
    min_length: int,
    variant: Variant = "both",
    vocabulary: Vocabulary = ENGLISH,
) -> Solution:
    """The solution for a list of completing words. The full list always defends."""
    fragments, words = _numbered(folder, vocabulary)
    home = _home(folder, vocabulary)
    mirrors = (
        kept_array(home / "mirrors.npy", fragments.find_mirrors) if variant == "flip" else None
    )
    fragments = replace(fragments, variant=variant, mirrors=mirrors)

    def make() -> Bytes:
        rarities = words & np.uint8(RARITY)
        completes = rarities <= SIZES.index(LISTS[completing])
        return solve(fragments, completes, rarities, words & OFFENSIVE > 0, min_length)

    return Solution(fragments, kept_array(home / f"{variant}-{completing}-{min_length}.npy", make))


def rarity_as_word(folder: Path, fragment: str, vocabulary: Vocabulary = ENGLISH) -> int:
    fragments, words = _numbered(folder, vocabulary)
    number = fragments.find(fragment)
    return NO_WORD if number is None else int(words[number]) & RARITY


def _numbered(folder: Path, vocabulary: Vocabulary) -> tuple[Fragments, Bytes]:
    home, made = _home(folder, vocabulary), cache(_number_lists)

    def kept(part: str) -> NDArray[Any]:
        return kept_array(home / f"{part}.npy", lambda: made(vocabulary)[part])

    keys, tails, starts, words = map(kept, ["keys", "tails", "starts", "words"])
    return Fragments(vocabulary.alphabet, keys, tails, starts), words


def _number_lists(vocabulary: Vocabulary) -> dict[str, NDArray[Any]]:
    lists = [vocabulary.lists.lines_of_size(size) for size in SIZES]
    fragments, numbers = number_fragments("".join(lists), vocabulary.alphabet)
    words = np.full(len(fragments), NO_WORD, np.uint8)
    words[numbers] = np.repeat(np.arange(len(lists)), [lines.count("\n") for lines in lists])
    for word in vocabulary.lists.offensive:
        if number := fragments.find(word):
            words[number] |= OFFENSIVE
    return vars(fragments) | {"words": words}


def _home(folder: Path, vocabulary: Vocabulary) -> Path:
    """A new one replaces its language's outdated ones, or the oldest of the own lists'."""
    is_own = vocabulary.own_words is not None
    family = "pwuca-own" if is_own else f"pwuca-{vocabulary.language}"
    home = folder / f"{family}-{_FORMAT}-{vocabulary.digest}"
    if not home.exists():
        with suppress(OSError):  # The disk may be full, or another worker may be clearing up.
            others = sorted(folder.glob(f"{family}-*"), key=os.path.getmtime, reverse=True)
            without_language = folder.glob("pwuca-" + "[0-9a-f]" * 12)
            for outdated in [*others[_OWN_LISTS_KEPT - 1 if is_own else 0 :], *without_language]:
                if outdated != home:
                    shutil.rmtree(outdated, ignore_errors=True)
            home.mkdir(parents=True, exist_ok=True)
    return home
