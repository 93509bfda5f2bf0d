"""Whether a hint is a card in thin disguise.

Forms are made by adding endings, never by cutting them off, so CARPET is no form of CAR.
"""

import re
import unicodedata
from collections.abc import Callable

from dictionary.lexicon.alphabets import Language
from dictionary.lexicon.spelling import fold

_ENGLISH_PLURALS = {
    "child": "children",
    "die": "dice",
    "foot": "feet",
    "goose": "geese",
    "louse": "lice",
    "man": "men",
    "mouse": "mice",
    "ox": "oxen",
    "person": "people",
    "tooth": "teeth",
    "woman": "women",
}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SEPARATORS = re.compile(r"[ '-]+")
_SHORTEST_PART = 3


def gives_away(hint: str, card: str, language: Language) -> bool:
    """Whether the two, or a word of either, differ only in accents or a plain ending.

    Both are in the spelling of `tidy`.
    """
    forms = _FORMS[language]
    return any(
        one == other or one in forms(other) or other in forms(one)
        for one in _readings(hint, language)
        for other in _readings(card, language)
    )


def _readings(text: str, language: Language) -> set[str]:
    """The whole run together, and each word of it, without accents."""
    if language == "es":
        # Ñ is a letter of its own: a CAMPAÑA is no CAMPANA.
        spellings = {fold(text.replace("ñ", "n~"))}
    elif language == "de":
        spellings = {fold(text), fold(text.translate(_UMLAUTS))}
    else:
        spellings = {fold(text)}
    readings = set()
    for spelling in spellings:
        parts = _SEPARATORS.split(spelling)
        readings |= {"".join(parts), *(part for part in parts if len(part) >= _SHORTEST_PART)}
    return readings


def _english(word: str) -> set[str]:
    forms = {word + "s", _ENGLISH_PLURALS.get(word, word)}
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        forms.add(word + "es")
    if word.endswith(("f", "fe")):
        forms.add(word[: word.rindex("f")] + "ves")
    if len(word) < 3:
        return forms
    if re.search("[^aeiou]y$", word):
        return forms | {word[:-1] + "ies", word[:-1] + "ied", word + "ing"}
    if word.endswith("e"):
        return forms | {word + "d", word + "ing", re.sub("ie$", "ye", word)[:-1] + "ing"}
    stems = {word}
    if re.search("(^|[^aeiou]|qu)[aeiou][^aeiouwxy]$", word):
        # One syllable must double its last letter: STARING is not from STAR.
        one_syllable = len(re.findall("[aeiouy]+", word)) == 1
        stems = {word + word[-1]} if one_syllable else {word, word + word[-1]}
    return forms | {stem + ending for stem in stems for ending in ("ed", "ing")}


def _spanish(word: str) -> set[str]:
    if word.endswith("z"):
        return {word[:-1] + "ces"}
    return {word + "s", word + "es"}


def _german(word: str) -> set[str]:
    if word.endswith("e"):
        return {word + "n", word + "s", word[:-1] + "in", word[:-1] + "innen"}
    endings = ["e", "en", "er", "ern", "es", "s", "in", "innen"]
    if word.endswith(("el", "er")):
        endings.append("n")
    if word.endswith("in"):
        endings.append("nen")
    if word.endswith("s"):
        endings += ["se", "sen", "ses"]
    return {word + ending for ending in endings}


def _french(word: str) -> set[str]:
    plurals = {re.sub("ai?l$", "aux", word), re.sub("(?<=[aeo]u)$", "x", word)}
    return {word + "s", *plurals, {"oeil": "yeux", "ciel": "cieux"}.get(word, word)}


_FORMS: dict[Language, Callable[[str], set[str]]] = {
    "en": _english,
    "es": _spanish,
    "de": _german,
    "fr": _french,
}


def is_one_word(text: str) -> bool:
    """Letters and digits of any script, which hyphens or apostrophes may join."""
    parts = re.split("['-]", text)
    return all(parts) and all(unicodedata.category(char)[0] in "LMN" for char in "".join(parts))
