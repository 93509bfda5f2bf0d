"""The built-in lists' tables: made on first use, then memory-mapped by every process."""

import hashlib
import shutil
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dictionary.lexicon import english
from games.bots.pwuca.fragments import Bytes, Fragments, number_fragments
from games.bots.pwuca.solution import NO_WORD, OFFENSIVE, RARITY, Solution, solve
from games.bots.storing import kept_array
from games.rules.pwuca.model import Variant

_FORMAT = 2


def built_in(
    folder: Path, completing: english.ListName, min_length: int, variant: Variant = "both"
) -> Solution:
    """The solution for a built-in list of completing words. The full list always defends."""
    fragments, words = _numbered(folder)
    home = _home(folder)
    mirrors = (
        kept_array(home / "mirrors.npy", fragments.find_mirrors) if variant == "flip" else None
    )
    fragments = replace(fragments, variant=variant, mirrors=mirrors)

    def make() -> Bytes:
        rarities = words & np.uint8(RARITY)
        completes = rarities <= english.SIZES.index(english.LISTS[completing])
        return solve(fragments, completes, rarities, words & OFFENSIVE > 0, min_length)

    return Solution(fragments, kept_array(home / f"{variant}-{completing}-{min_length}.npy", make))


def rarity_as_word(folder: Path, fragment: str) -> int:
    fragments, words = _numbered(folder)
    number = fragments.find(fragment)
    return NO_WORD if number is None else int(words[number]) & RARITY


def _numbered(folder: Path) -> tuple[Fragments, Bytes]:
    home, made = _home(folder), cache(_number_lists)

    def kept(part: str) -> NDArray[Any]:
        return kept_array(home / f"{part}.npy", lambda: made()[part])

    keys, tails, starts, words = map(kept, ["keys", "tails", "starts", "words"])
    return Fragments(keys, tails, starts), words


def _number_lists() -> dict[str, NDArray[Any]]:
    lists = [english.lines_of_size(size) for size in english.SIZES]
    fragments, numbers = number_fragments("".join(lists))
    words = np.full(len(fragments), NO_WORD, np.uint8)
    words[numbers] = np.repeat(np.arange(len(lists)), [lines.count("\n") for lines in lists])
    for word in english.offensive_words():
        if word.isascii() and word.isalpha() and (number := fragments.find(word)):
            words[number] |= OFFENSIVE
    return vars(fragments) | {"words": words}


def _home(folder: Path) -> Path:
    home = folder / f"pwuca-{_lists_digest()}"
    if not home.exists():
        with suppress(OSError):  # The disk may be full.
            home.mkdir(parents=True, exist_ok=True)
        for outdated in set(folder.glob("pwuca-*")) - {home}:
            shutil.rmtree(outdated, ignore_errors=True)
    return home


@cache
def _lists_digest() -> str:
    digest = hashlib.blake2b(f"{_FORMAT} {sorted(english.offensive_words())}".encode())
    for size in english.SIZES:
        digest.update(f"{size}{english.lines_of_size(size)}".encode())
    return digest.hexdigest()[:12]
