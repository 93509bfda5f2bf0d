"""The next word of a topic, with the dictionary's definition where one fits."""

import time
from functools import partial
from itertools import islice

from dictionary import lists, verdicts, wordnet
from dictionary.entries import Entry as DictionaryEntry
from dictionary.free_dictionary import cache
from dictionary.lexicon import topics
from dictionary.lexicon.spelling import normalise
from dictionary.version_caches import cached_by_version
from games.kinds.wheel.menu import MISSED
from games.kinds.wheel.models import MissedWord
from games.models import Game
from games.rules.contract import Json
from games.rules.wheel.dealer import Deck, Entry, Senses
from games.rules.wheel.letters import answer_key

WORDS_AHEAD = 3
PATIENCE_SECONDS = 1.0
"""How long a word that has a written clue waits for a definition: a turn of the wheel."""


def next_word(
    game: Game, until: float, source: str, seed: str, used: list[str], written_only: bool
) -> Json:
    return _deck(game, source).deal(seed, _barred(used), written_only, partial(_senses, until))


def fetch_ahead(game: Game, source: str, seed: str, used: list[str], written_only: bool) -> None:
    """Start the look-ups for the next few words, without waiting for them."""
    if written_only or not cache.is_on():
        return
    for entry in islice(_deck(game, source).upcoming(seed, _barred(used), False), WORDS_AHEAD):
        if word := normalise(entry.word):
            cache.look_up(word, is_live=False, until=0)


def _barred(used: list[str]) -> list[str]:
    return [*used, *map(answer_key, verdicts.denied_words())]


def _deck(game: Game, source: str) -> Deck:
    if source != MISSED:
        return _fixed_deck(source)
    missed = MissedWord.objects.filter(user__in=game.seats.values("user"))
    return Deck(missed.values_list("word", "clue"))


@cached_by_version(32)
def _fixed_deck(source: str) -> Deck:
    key, _, version = source.partition(":")
    return Deck(lists.clues_of(int(version)).items() if version else topics.entries(key))


def _senses(until: float, entry: Entry) -> Senses:
    word = normalise(entry.word)
    if word is None or (entry.clue and not cache.is_on()):
        return Senses()
    if entry.clue:
        until = min(until, time.monotonic() + PATIENCE_SECONDS)
    answer = cache.look_up(word, is_live=True, until=until)
    if answer and answer.found:
        return _senses_of(DictionaryEntry.model_validate(answer.entry))
    if not entry.clue and (offline := wordnet.entry(word)):
        return _senses_of(offline)
    return Senses(failed=answer is None and cache.is_on())


def _senses_of(found: DictionaryEntry) -> Senses:
    common = [sense for sense in found.senses if not sense.is_proper_noun]
    credit = {
        "name": found.credit,
        "licence": found.licence,
        "licence_url": found.licence_url,
        "urls": found.source_urls,
    }
    return Senses([sense.definition for sense in common or found.senses], credit)
