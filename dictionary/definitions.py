"""What a word means: by the API where it answers, and otherwise by WordNet."""

import time
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts import limits
from dictionary import verdicts, wordnet
from dictionary.entries import Entry
from dictionary.free_dictionary import cache
from dictionary.lexicon import english
from dictionary.lexicon.spelling import MAX_WORD_LENGTH, normalise
from pwuca_core.refusals import Refusal

_SHORTEST_DEFENCE = 3


@dataclass(frozen=True)
class WordReport:
    word: str
    verdict: verdicts.Verdict
    entry: Entry | None
    lists: list[english.ListName]

    @property
    def would_defend(self) -> bool:
        return self.verdict.valid and self.word.isalpha() and len(self.word) >= _SHORTEST_DEFENCE


def api_entry(word: str, *, is_live: bool = False, until: float | None = None) -> Entry | None:
    answer = cache.look_up(word, is_live=is_live, until=until)
    return Entry.model_validate(answer.entry) if answer and answer.found else None


def checked_word(text: str) -> str:
    if word := normalise(text):
        return word
    message = _("Type one English word, in the letters A to Z and at most %(count)s long.")
    raise Refusal("not_a_word", message % {"count": MAX_WORD_LENGTH})


def report_on(text: str, asker: limits.Who) -> WordReport:
    word = checked_word(text)
    limits.spend("lookup", asker)
    until = time.monotonic() + cache.WAIT_SECONDS
    verdict = verdicts.by_list_or_api(word, is_live=False, until=until)
    # If the verdict has just asked in vain, asking again would only spend the budget.
    entry = None if verdict.api_unavailable else api_entry(word, until=until)
    return WordReport(word, verdict, entry or wordnet.entry(word), english.lists_holding(word))
