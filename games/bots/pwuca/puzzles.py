"""The daily puzzle: a fragment with exactly one winning letter."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from dictionary.lexicon.languages import DEFAULT
from dictionary.lexicon.word_lists import ListName
from games.bots.pwuca import tables
from games.bots.pwuca.fragments import Mask
from games.bots.pwuca.solution import EVERYDAY, Solution, havens, safe_mask, sayable_mask
from games.bots.pwuca.vocabulary import vocabulary_of
from games.rules.draws import Draws
from games.rules.pwuca.model import puzzle_options

_LENGTHS = (3, 4, 5)
_LEAST_DECOYS = 3


def solution_for_puzzles(folder: Path, language: str) -> Solution:
    options, words = puzzle_options(language), vocabulary_of(language)
    completing = cast("ListName", options.dictionary)
    return tables.built_in(folder, completing, options.min_length, vocabulary=words)


def puzzle_of(day: date, folder: Path, language: str = DEFAULT) -> str | None:
    """The day's puzzle, if the lists hold any. None comes again until all have been used."""
    order = Draws("pwuca puzzles").shuffled(puzzles(solution_for_puzzles(folder, language)))
    return order[day.toordinal() % len(order)] if order else None


class Position(NamedTuple):
    fragment: str
    escapes: int
    """How many letters the computer could not punish."""
    tempting: int
    """How many are safe and lead on to an everyday word."""


def puzzles(solution: Solution) -> list[str]:
    """Fragments with one win, which needs only everyday words, among tempting letters that lose."""
    found = fair_positions(solution, _LENGTHS)
    return [each.fragment for each in found if each.escapes == 1 and each.tempting > _LEAST_DECOYS]


def fair_positions(solution: Solution, lengths: Sequence[int]) -> Iterator[Position]:
    """Those that the mover wins with everyday words, whatever the computer answers."""
    fragments, table = solution.fragments, solution.table
    safe = safe_mask(table)
    sayable, everyday = safe & sayable_mask(table), safe & sayable_mask(table, EVERYDAY)
    # Stricter than "wins": the computer must be able to punish every other letter.
    escapes = safe & (havens(fragments, safe, 2, own=sayable) & 1 == 0)
    wins_fairly = everyday & (havens(fragments, safe, 2, own=everyday) >> 1 == 1)

    def letters_to(wanted: Mask, length: int) -> NDArray[np.intp]:
        """For each fragment of that length, how many letters lead to a wanted one."""
        longer, level = fragments.of_length(length + 1), fragments.of_length(length)
        parents = np.concatenate(fragments.parents(np.flatnonzero(wanted[longer]) + longer.start))
        return np.bincount(parents, minlength=level.stop)[level]

    for length in (each for each in lengths if each + 2 <= fragments.longest):
        level = fragments.of_length(length)
        # The computer must have an answer, or there would be nothing to play out.
        wins_fairly[fragments.of_length(length + 1)] &= letters_to(everyday, length + 1) > 0
        ways_out, tempting = letters_to(escapes, length), letters_to(everyday, length)
        for at in np.flatnonzero(everyday[level] & (letters_to(wins_fairly, length) > 0)).tolist():
            yield Position(fragments.spell(level.start + at), int(ways_out[at]), int(tempting[at]))
