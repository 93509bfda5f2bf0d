"""The built-in English lists. Words are lower-case ASCII; SCOWL's sizes say how common they are."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal

ListName = Literal["everyday", "standard", "full"]

SIZES = (20, 35, 50, 70, 80)
LISTS: dict[ListName, int] = {"everyday": 50, "standard": 70, "full": 80}


@cache
def _text(name: str) -> str:
    """One word a line, shortest first."""
    return (files("dictionary.lexicon") / "data" / "en" / f"{name}.txt").read_text("ascii")


@cache
def _sizes() -> dict[str, int]:
    return {word: size for size in SIZES for word in _text(f"size-{size}").split()}


@cache
def offensive_words() -> frozenset[str]:
    """Words that may be played, but are never dealt, hinted or used by a bot."""
    return frozenset(_text("offensive").split())


@cache
def unfit_name_words() -> frozenset[str]:
    return frozenset(_text("unfit-names").split())


def is_offensive(phrase: str) -> bool:
    return not offensive_words().isdisjoint(re.split(r"[ '-]", phrase))


def is_listed(word: str, name: ListName) -> bool:
    return _sizes().get(word, 100) <= LISTS[name]


def lists_holding(word: str) -> list[ListName]:
    return [name for name in LISTS if is_listed(word, name)]


def words_up_to(size: int) -> list[str]:
    """Every word of at most that SCOWL size, offensive ones included."""
    return [word for word, own_size in _sizes().items() if own_size <= size]


def lines_of_size(size: int) -> str:
    """The words of exactly that size, each with a newline: far lighter than a list of them."""
    return _text(f"size-{size}")


def words_holding(
    fragment: str, min_length: int, name: ListName = "full", at_start: bool = False
) -> Iterator[str]:
    """Inoffensive words longer than `fragment` that contain it: common and short ones first."""
    shortest = max(min_length, len(fragment) + 1)
    for size in SIZES[: SIZES.index(LISTS[name]) + 1]:
        text = _text(f"size-{size}")
        end = bisect_left(range(len(text)), shortest, key=lambda at: len(_line_at(text, at)))
        while 0 <= (found := text.find(fragment, end)) < len(text):
            word = _line_at(text, found)
            end = text.index("\n", found) + 1
            if word not in offensive_words() and (word.startswith(fragment) or not at_start):
                yield word


def _line_at(text: str, at: int) -> str:
    return text[text.rfind("\n", 0, at) + 1 : text.index("\n", at)]
