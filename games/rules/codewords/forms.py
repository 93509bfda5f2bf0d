"""Whether a hint is a card in thin disguise.

Forms are made by adding endings, never by cutting them off, so CARPET is no form of CAR.
"""

import re
import unicodedata

from dictionary.lexicon import languages
from dictionary.lexicon.languages import Language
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
_SEPARATORS = re.compile(r"[ '-]+")
_SHORTEST_PART = 3


def gives_away(hint: str, card: str, language: str) -> bool:
    """Whether the two, or a word of either, differ only in accents or a plain ending.

    Both are in the spelling of `tidy`.
    """
    declared = languages.get(language)
    return any(
        one == other or one in _forms(other, declared) or other in _forms(one, declared)
        for one in _readings(hint, declared)
        for other in _readings(card, declared)
    )


def _readings(text: str, language: Language) -> set[str]:
    """The whole run together, and each word of it, without accents."""
    respellings = language.setting("codewords", "spellings", [{}])
    spellings = {fold(text.translate(str.maketrans(each))) for each in respellings}
    readings = set()
    for spelling in spellings:
        parts = _SEPARATORS.split(spelling)
        readings |= {"".join(parts), *(part for part in parts if len(part) >= _SHORTEST_PART)}
    return readings


def _forms(word: str, language: Language) -> set[str]:
    if language.code == "en":
        # Its doubled letters go by syllables, which a table of endings cannot count.
        return _english(word)
    endings = language.setting("codewords", "endings", {})
    return {
        re.sub(pattern, ending, word, count=1)
        for pattern, each in endings.items()
        for ending in each
    }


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


def is_one_word(text: str) -> bool:
    """Letters and digits of any script, which hyphens or apostrophes may join."""
    parts = re.split("['-]", text)
    return all(parts) and all(unicodedata.category(char)[0] in "LMN" for char in "".join(parts))
