"""Chooses the words of an inflected language that get a vector, and the forms read as them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import simplemma
from wordfreq import get_frequency_dict, zipf_frequency

from dictionary.lexicon import topics
from dictionary.lexicon.codewords import card_words
from dictionary.lexicon.languages import Language

LEMMA_COUNT = 22_000
FORMS_READ = 160_000
NAMES_AMONG = 12_000
"""A word that no list holds is taken for a name, if it is among this many of the commonest."""
_WITH_PRONOUN = re.compile(r"(.{2,}(?:[aeií]r|[aáeé]ndo))(?:me|te|se|n?os|l[aeo]s?){1,2}")


@dataclass
class Vocabulary:
    spoken: dict[str, str]
    """Each word that gets a row, with the text that the model is given for it."""
    forms: dict[str, str]
    """Folded, each with the word whose row it shares."""


def _lemma(form: str, code: str) -> str:
    """In German, a noun comes back with its capital."""
    # Running text opens ß and œ. STRASSEN may be from STRASS, but is likelier from STRAßE.
    spellings = dict.fromkeys([form, form.replace("ss", "ß"), form.replace("oe", "œ")])
    found = (
        simplemma.lemmatize(each, code) for each in spellings if simplemma.is_known(each, code)
    )
    return max(found, key=lambda lemma: zipf_frequency(lemma, code), default=form)


def is_headword(word: str, code: str) -> bool:
    """Not a misspelling, nor a Spanish verb with a pronoun on it, such as ABRIRLO."""
    joined = _WITH_PRONOUN.fullmatch(word) if code == "es" else None
    is_verb = joined and (joined[1].endswith("ndo") or simplemma.is_known(joined[1], code))
    return simplemma.is_known(word, code) and not is_verb


def lemmas(language: Language) -> Vocabulary:
    code, lists = language.code, language.words
    listed = set(lists.words_up_to(80))
    counts: Counter[str] = Counter()
    lemma_of: dict[str, str] = {}
    frequencies = get_frequency_dict(code)
    for rank, (form, frequency) in enumerate(islice(frequencies.items(), FORMS_READ)):
        folded = language.fold(form)
        if len(form) > 2 and language.spells(folded) and (folded in listed or rank < NAMES_AMONG):
            lemma = _lemma(form, code) if folded in listed else form.capitalize()
            if lemma.isalpha():
                counts[lemma] += frequency
                lemma_of.setdefault(folded, lemma)
    things = (word for slug in topics.NAMES for word, _ in topics.entries(slug, code))
    nouns = [word.capitalize() if code == "de" else word for word in [*card_words(code), *things]]
    by_key: dict[str, str] = {}
    for word in [*nouns, *(lemma for lemma, _ in counts.most_common())]:
        if len(by_key) < LEMMA_COUNT:
            by_key.setdefault(language.fold(word), word)
    spoken = {word.lower(): word for word in by_key.values()}
    forms = {
        form: by_key[key].lower()
        for form, lemma in lemma_of.items()
        if form not in by_key and (key := language.fold(lemma)) in by_key
    }
    return Vocabulary(spoken, forms)
