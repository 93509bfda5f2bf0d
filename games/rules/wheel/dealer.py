"""Answers the rules' need for a word. The caller brings the topic's words and the dictionary."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dictionary.lexicon.clues import closest_sense, clue_from, shorten
from dictionary.lexicon.english import is_offensive
from dictionary.lexicon.spelling import fold
from games.rules.contract import Json
from games.rules.draws import Draws
from games.rules.wheel.letters import answer_key
from games.rules.wheel.model import Card

MAX_SKIPS = 8
MAX_DEFINITION_LENGTH = 600


class Entry(NamedTuple):
    word: str
    clue: str


@dataclass(frozen=True)
class Senses:
    texts: Sequence[str] = ()
    credit: Json | None = None
    failed: bool = False
    """The dictionary did not answer, so it may yet know the word."""


LookUp = Callable[[Entry], Senses]


class Deck:
    """The words of a topic that can be dealt. A large one is worth keeping between spins."""

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._entries: dict[str, Entry] = {}
        for word, clue in entries:
            key = answer_key(word)
            if key and not is_offensive(word if word.isascii() else fold(word)):
                self._entries.setdefault(key, Entry(word, clue))
        self._all = tuple(self._entries)
        self._clued = tuple(key for key, entry in self._entries.items() if entry.clue)

    def __len__(self) -> int:
        return len(self._all)

    def upcoming(self, seed: str, used: Iterable[str], written_only: bool) -> Iterator[Entry]:
        """The unused words in the order of dealing, so that they can be looked up early."""
        keys, spent = self._clued if written_only else self._all, set(used)
        draws = Draws(seed)
        # A shuffle that costs only as many steps as words are taken from it.
        moved: dict[int, int] = {}
        for place in range(len(keys)):
            other = place + draws.below(len(keys) - place)
            key = keys[moved.get(other, other)]
            moved[other] = moved.get(place, place)
            if key not in spent:
                yield self._entries[key]

    def deal(self, seed: str, used: Sequence[str], written_only: bool, look_up: LookUp) -> Json:
        """The next `card`, the words `skipped` on the way, how many are `left`, any `problem`."""
        if written_only:
            card, skipped = self._written_card(seed, used), list[str]()
            stuck = card is None and self._left(used, written_only=False) > 0
            problem = "no_written_clues" if stuck else None
        else:
            card, skipped, failed = self._defined_card(seed, used, look_up)
            card = card or self._written_card(seed, used)
            problem = "outage" if failed and card is None and not skipped else None
        spent = [*used, *map(answer_key, [*skipped, card.word] if card else skipped)]
        return {
            "card": card and card.model_dump(),
            "skipped": skipped,
            "left": self._left(spent, written_only),
            "problem": problem,
        }

    def _defined_card(
        self, seed: str, used: Sequence[str], look_up: LookUp
    ) -> tuple[Card | None, list[str], bool]:
        """A card, the words that have no clue of either sort, and whether a look-up failed."""
        skipped: list[str] = []
        for entry in self.upcoming(seed, used, written_only=False):
            senses = look_up(entry)
            chosen = closest_sense(entry.word, entry.clue, senses.texts)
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

    def _written_card(self, seed: str, used: Sequence[str]) -> Card | None:
        entry = next(self.upcoming(seed, used, written_only=True), None)
        return _card(entry, entry.clue) if entry else None

    def _left(self, used: Iterable[str], written_only: bool) -> int:
        spent = [self._entries[key] for key in set(used) if key in self._entries]
        if written_only:
            return len(self._clued) - sum(bool(entry.clue) for entry in spent)
        return len(self._all) - len(spent)


def _card(entry: Entry, definition: str, credit: Json | None = None) -> Card:
    definition = shorten(definition, MAX_DEFINITION_LENGTH)
    return Card(
        word=entry.word,
        clue=clue_from(definition, entry.word),
        definition=definition,
        written_clue=entry.clue,
        credit=credit,
    )
