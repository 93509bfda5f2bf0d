"""What an English word means: by the API where it answers, and otherwise by WordNet."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import limits
from dictionary import lexicons, verdicts, wordnet
from dictionary.entries import Entry
from dictionary.free_dictionary import cache
from dictionary.lexicon import languages
from dictionary.lexicon.languages import DEFAULT, Language
from dictionary.lexicon.spelling import MAX_WORD_LENGTH, tidy
from dictionary.lexicon.word_lists import ListName
from dictionary.lexicons import Listing
from pwuca_core.refusals import Refusal

_SHORTEST_DEFENCE = 3


@dataclass(frozen=True)
class WordReport:
    word: str
    verdict: verdicts.Verdict
    entry: Entry | None
    lists: list[ListName]
    language: str = DEFAULT
    spelling: str = ""
    """As it was asked for, with its accents."""
    lexicons: Sequence[Listing] = ()

    @property
    def is_in_tiles_list(self) -> bool:
        return languages.get(self.language).words.is_listed(self.word, "tiles")

    @property
    def is_only_for_tiles(self) -> bool:
        is_listed = self.is_in_tiles_list or any(each.is_listed for each in self.lexicons)
        return is_listed and not self.verdict.valid and self.verdict.source != "ruling"

    @property
    def is_defined_by_lexicon(self) -> bool:
        return any(each.definition for each in self.lexicons)

    @property
    def wiktionary_url(self) -> str:
        # A search, since the lists know neither accents nor capitals. An exact title opens at once.
        query = urlencode({"search": self.spelling or self.word})
        return f"https://{self.language}.wiktionary.org/w/index.php?{query}"

    @property
    def would_defend(self) -> bool:
        return self.verdict.valid and self.word.isalpha() and len(self.word) >= _SHORTEST_DEFENCE


def api_entry(word: str, *, is_live: bool = False, until: float | None = None) -> Entry | None:
    answer = cache.look_up(word, is_live=is_live, until=until)
    return Entry.model_validate(answer.entry) if answer and answer.found else None


def word_url(word: str, language: str = DEFAULT) -> str:
    return reverse("word", args=[word]) + ("" if language == DEFAULT else f"?language={language}")


def checked_language(code: str) -> Language:
    if code not in languages.installed():
        message = _("There is no such language here. Choose one of: %(codes)s.")
        raise Refusal("no_such_language", message % {"codes": ", ".join(languages.installed())})
    return languages.get(code)


def checked_word(text: str, language: str = DEFAULT) -> str:
    known = checked_language(language)
    if word := known.normalise(text):
        return word
    message = _("Type one word of at most %(count)s letters, from this alphabet: %(alphabet)s.")
    alphabet = " ".join(known.alphabet.upper())
    raise Refusal("not_a_word", message % {"count": MAX_WORD_LENGTH, "alphabet": alphabet})


def report_on(text: str, asker: limits.Who, language: str = DEFAULT) -> WordReport:
    word = checked_word(text, language)
    limits.spend("lookup", asker)
    until = time.monotonic() + cache.WAIT_SECONDS
    verdict = verdicts.by_list_or_api(word, is_live=False, until=until, language=language)
    entry = None
    if language == cache.LANGUAGE:
        # If the verdict has just asked in vain, asking again would only spend the budget.
        entry = None if verdict.api_unavailable else api_entry(word, until=until)
        entry = entry or wordnet.entry(word)
    lists = languages.get(language).words.lists_holding(word)
    listings = lexicons.listings(word, language)
    return WordReport(word, verdict, entry, lists, language, tidy(text), listings)
