"""The next word of a topic, with the dictionary's definition where one fits."""

import time
from collections.abc import Iterator, Sequence
from functools import cache as remembered
from functools import partial
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from dictionary import list_holds, lists, verdicts, wordnet
from dictionary.entries import Entry as DictionaryEntry
from dictionary.free_dictionary import cache
from dictionary.lexicon import topics
from dictionary.lexicon.list_index import NO_LETTERS, OFFENSIVE, Entry
from dictionary.lexicon.spelling import normalise
from dictionary.models import Lookup, OfflineEntry, WordList
from games.kinds import undealt
from games.kinds.wheel.menu import MISSED
from games.kinds.wheel.models import MissedWord
from games.kinds.wheel.word_sets import SET
from games.models import Game
from games.rules.contract import Json
from games.rules.wheel.dealer import Deck, Senses

ENGLISH = "en"
"""The one language that the dictionaries define."""
WORDS_AHEAD = 3
PATIENCE_SECONDS = 1.0
"""How long a word that has a written clue waits for a definition: a turn of the wheel."""


def next_word(
    game: Game,
    until: float,
    seed: str,
    used: list[str],
    written_only: bool,
    language: str = ENGLISH,
    **topic: Any,
) -> Json:
    look_up = partial(_senses, until) if language == ENGLISH else _no_senses
    deck = _deck(game, language=language, **topic)
    return deck.deal(seed, _barred(used, language), written_only, look_up)


def fetch_ahead(game: Game, seed: str, used: list[str], written_only: bool, **topic: Any) -> None:
    """Start the look-ups for the next few words, without waiting for them."""
    if written_only or not cache.is_on() or topic.get("language", ENGLISH) != ENGLISH:
        return
    deck = _deck(game, **topic)
    for entry in islice(deck.upcoming(seed, _barred(used), False), WORDS_AHEAD):
        if deck.wants_definition(entry) and (word := normalise(entry.word)):
            cache.look_up(word, is_live=False, until=0)


def hold_list(game: Game, source: str) -> None:
    """Once a list is chosen, the game keeps its words. A list that is only on the menu is not
    kept: if it was edited since, it is played as it is now, and if deleted, it has no words.
    """
    key, _colon, version = source.partition(":")
    if not version or list_holds.held(game.pk, key) or list_holds.hold(game.pk, int(version), key):
        return
    for present in WordList.objects.filter(key=key).values_list("version", flat=True):
        list_holds.hold(game.pk, present, key)


def left_out(entries: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    barred = set(_barred([]))
    spellings = {entry.word: normalise(entry.word) for entry in entries if not entry.clue}
    undefined = {None} | _undefined({word for word in spellings.values() if word})
    for word, clue, traits in entries:
        if traits & NO_LETTERS:
            yield word, _("No letters")
        elif word in barred:
            yield word, str(undealt.RULED_OUT)
        elif not clue and spellings[word] in undefined:
            yield word, _("No clue, and no dictionary here defines it")
        elif traits & OFFENSIVE:
            yield word, _("Offensive in English, so dealt only in private games on a player’s list")


def _undefined(words: set[str]) -> set[str]:
    """Those for which `_senses` is sure to find nothing. This makes no look-up."""
    if cache.is_on():
        misses = Lookup.objects.filter(word__in=words, found=False).defer("body", "entry")
        words = {miss.word for miss in misses if miss.is_fresh}
    return words - set(OfflineEntry.objects.filter(word__in=words).values_list("word", flat=True))


def _barred(used: list[str], language: str = ENGLISH) -> list[str]:
    return [*used, *verdicts.denied_words(language)]


def _deck(
    game: Game, source: str, as_written: bool = False, is_own: bool = False, language: str = ENGLISH
) -> Deck:
    may_offend = is_own and not game.is_public
    if source == SET:
        # As written, so that no look-up gives one table another clue.
        material = Game.objects.values_list("material", flat=True).get(pk=game.pk)
        return Deck(material["words"], True, may_offend or not is_own)
    if source == MISSED:
        missed = MissedWord.objects.filter(user__in=game.seats.values("user"))
        return Deck(missed.values_list("word", "clue"), as_written, may_offend)
    key, _colon, is_list = source.partition(":")
    if not is_list:
        return _built_in_deck(key, language)
    version = list_holds.held(game.pk, key)
    return Deck(lists.words_of(version) if version else [], as_written, may_offend)


@remembered
def _built_in_deck(slug: str, language: str) -> Deck:
    # The deck knows only what offends in English.
    return Deck(topics.entries(slug, language), may_offend=language != ENGLISH)


def _no_senses(_entry: Entry) -> Senses:
    return Senses()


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
