"""Answers the rules' need for a word. The caller brings the topic's words and the dictionary."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dictionary.lexicon.clues import closest_sense, clue_from, shorten
from dictionary.lexicon.list_index import (
    CLUED,
    NO_LETTERS,
    OFFENSIVE,
    TWIN,
    Entry,
    Words,
    WordsInMemory,
    word_key,
)
from games.rules.contract import Json
from games.rules.draws import Draws
from games.rules.wheel.model import Card

MAX_SKIPS = 8
MAX_DEFINITION_LENGTH = 600


@dataclass(frozen=True)
class Senses:
    texts: Sequence[str] = ()
    credit: Json | None = None
    failed: bool = False
    """The dictionary did not answer, so it may yet know the word."""


LookUp = Callable[[Entry], Senses]
Mask = NDArray[np.bool_]
"""Yes or no for each entry of a list."""


class Deck:
    """The words of a topic that can be dealt. It reads only those that it deals or has dealt.

    `as_written`, each spelling is a word of its own, and a written clue beats a definition.
    """

    def __init__(
        self,
        words: Words | Iterable[tuple[str, str]],
        as_written: bool = False,
        may_offend: bool = False,
    ) -> None:
        self._words = WordsInMemory(words) if isinstance(words, Iterable) else words
        self._as_written, self._may_offend = as_written, may_offend
        self._left_out = NO_LETTERS | (0 if as_written else TWIN) | (0 if may_offend else OFFENSIVE)

    def __len__(self) -> int:
        return int(np.count_nonzero(self._dealable(written_only=False)))

    def upcoming(self, seed: str, used: Iterable[str], written_only: bool) -> Iterator[Entry]:
        """The unused words in the order of dealing, so that they can be looked up early."""
        return self._shuffled(seed, self._unused(used), written_only)

    def wants_definition(self, entry: Entry) -> bool:
        return not (self._as_written and entry.clue)

    def deal(self, seed: str, used: Sequence[str], written_only: bool, look_up: LookUp) -> Json:
        """The next `card`, the words `skipped` on the way, how many are `left`, any `problem`."""
        unused = self._unused(used)
        if written_only:
            card, skipped = self._written_card(seed, unused), list[str]()
            stuck = card is None and self._left(unused, written_only=False) > 0
            problem = "no_written_clues" if stuck else None
        else:
            card, skipped, failed = self._defined_card(seed, unused, look_up)
            card = card or self._written_card(seed, unused)
            problem = "outage" if failed and card is None and not skipped else None
        return {
            "card": card and card.model_dump(),
            "skipped": skipped,
            "left": self._left(unused, written_only) - len(skipped) - bool(card),
            "problem": problem,
        }

    def _dealable(self, written_only: bool) -> Mask:
        wanted = CLUED if written_only else 0
        dealable: Mask = self._words.traits & (self._left_out | wanted) == wanted
        return dealable

    def _unused(self, used: Iterable[str]) -> Mask:
        unused = np.ones(len(self._words.traits), np.bool_)
        spellings = set(used)
        alike = self._words.places_of(map(word_key, spellings))
        if self._as_written:
            # The index ignores accents, so only the entries themselves tell which was meant.
            alike.sort()
            alike = alike[[entry.word in spellings for entry in self._words.read(alike)]]
        unused[alike] = False
        return unused

    def _shuffled(self, seed: str, unused: Mask, written_only: bool) -> Iterator[Entry]:
        places = np.flatnonzero(self._dealable(written_only)).astype(np.int32)
        draws = Draws(seed)
        # A shuffle that costs only as many steps as words are taken from it.
        for step in range(len(places)):
            other = step + draws.below(len(places) - step)
            place, places[other] = int(places[other]), places[step]
            if unused[place]:
                yield from self._words.read([place])

    def _defined_card(
        self, seed: str, unused: Mask, look_up: LookUp
    ) -> tuple[Card | None, list[str], bool]:
        """A card, the words that have no clue of either sort, and whether a look-up failed."""
        skipped: list[str] = []
        for entry in self._shuffled(seed, unused, written_only=False):
            senses = look_up(entry) if self.wants_definition(entry) else Senses()
            chosen = closest_sense(entry.word, entry.clue, senses.texts, self._may_offend)
            if chosen is not None:
                return _card(entry, senses.texts[chosen], senses.credit), skipped, False
            if entry.clue:
                return _card(entry, entry.clue), skipped, False
            if senses.failed:
                # The word stays in the deck, for when the dictionary is back.
                return None, skipped, True
            skipped.append(entry.word)
            if len(skipped) == MAX_SKIPS:
                break
        return None, skipped, False

    def _written_card(self, seed: str, unused: Mask) -> Card | None:
        entry = next(self._shuffled(seed, unused, written_only=True), None)
        return _card(entry, entry.clue) if entry else None

    def _left(self, unused: Mask, written_only: bool) -> int:
        return int(np.count_nonzero(self._dealable(written_only) & unused))


def _card(entry: Entry, definition: str, credit: Json | None = None) -> Card:
    definition = shorten(definition, MAX_DEFINITION_LENGTH)
    return Card(
        word=entry.word,
        clue=clue_from(definition, entry.word),
        definition=definition,
        written_clue=entry.clue,
        credit=credit,
    )
