"""Is that a word? A ruling comes first, then the table's choice of list or API.

Words are folded as their language does it. A ruling counts in its own language alone.
"""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel

from dictionary.entries import Entry
from dictionary.free_dictionary import cache
from dictionary.lexicon import english, languages
from dictionary.lexicon.languages import DEFAULT
from dictionary.lexicon.word_lists import ListName, TileListName
from dictionary.models import Ruling
from pwuca_core.prepared import Query

_RULINGS = Ruling.objects.values_list("word", "is_allowed")
_RULING = Query(lambda word, language: _RULINGS.filter(word=word, language=language))
_RULINGS_LIKE = Query(
    lambda part, language: _RULINGS.filter(word__contains=part, language=language).order_by("word")
)


class Verdict(BaseModel):
    word: str
    valid: bool
    source: Literal["ruling", "list", "api"]
    list: TileListName | None = None
    api_unavailable: bool = False
    """The API should have had a say and gave no answer, so the list decided."""


def by_list(words: Iterable[str], name: TileListName, language: str = DEFAULT) -> list[Verdict]:
    """A verdict for each word, in one query."""
    words, lists = list(words), languages.get(language).words
    rulings: Iterable[Any] = (
        _RULING.rows(word=words[0], language=language)
        if len(words) == 1
        else _RULINGS.filter(word__in=words, language=language)
    )
    ruled = dict(rulings)
    return [
        Verdict(word=word, valid=ruled[word], source="ruling")
        if word in ruled
        else Verdict(word=word, valid=lists.is_listed(word, name), source="list", list=name)
        for word in words
    ]


def by_api(word: str, fallback: ListName, until: float | None = None) -> Verdict:
    """The classic rule, for English: the API decides, and the list only when it cannot."""
    [listed] = by_list([word], fallback)
    return listed if listed.source == "ruling" else _ask_api(listed, True, until)


def by_list_or_api(
    word: str, *, is_live: bool, until: float | None = None, language: str = DEFAULT
) -> Verdict:
    """The generous rule for defences: the full list, or else the API."""
    [listed] = by_list([word], "full", language)
    if listed.valid or listed.source == "ruling" or language != cache.LANGUAGE:
        return listed
    verdict = _ask_api(listed, is_live, until)
    return listed if verdict.api_unavailable and not cache.is_on() else verdict


def word_holding(
    fragment: str, min_length: int, name: ListName, at_start: bool = False, language: str = DEFAULT
) -> str | None:
    """An inoffensive word that contains `fragment`, is longer, and is not ruled out."""
    holds = str.startswith if at_start else str.__contains__
    lists = languages.get(language).words
    rulings = _RULINGS_LIKE.rows(part=fragment, language=language)
    ruled = {word: ok for word, ok in rulings if holds(word, fragment) and word != fragment}
    for word in lists.words_holding(fragment, min_length, name, at_start):
        if ruled.get(word, True):
            return word
    allowed = (word for word, is_allowed in ruled.items() if is_allowed and word.isalpha())
    return next((w for w in allowed if len(w) >= min_length and not lists.is_offensive(w)), None)


def denied_words(language: str = DEFAULT) -> set[str]:
    """Words that moderators have ruled out, which no game should deal."""
    denied = Ruling.objects.filter(is_allowed=False, language=language)
    return set(denied.values_list("word", flat=True))


def _ask_api(listed: Verdict, is_live: bool, until: float | None) -> Verdict:
    word = listed.word
    answer = cache.look_up(word, is_live=is_live, until=until)
    # The API is known to miss everyday words such as LOOK.
    if answer is None or (not answer.found and english.is_listed(word, "everyday")):
        return listed.model_copy(update={"api_unavailable": True})
    valid = answer.found and Entry.model_validate(answer.entry).is_common_word
    return Verdict(word=word, valid=valid, source="api")
