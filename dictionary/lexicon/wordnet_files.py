"""Reads WordNet's database files, and finds the lemmas of inflected words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from dictionary.lexicon.spelling import normalise

PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}
_SENSES_A_PART = 8
_QUOTING_ASIDE = re.compile(r' \([^()"]*"[^()]*\)')
_LEAD_IN = re.compile(
    r"(?:[ ;:,]|\be\.g\.|\b(?:as|especially) in(?: the (?:phrase|expression))?)+$"
)

SenseRow = dict[str, str]


class UnreadableWordNet(Exception):
    pass


def read_senses(folder: Path) -> dict[str, list[SenseRow]]:
    """By word: its senses, the most used first within each part of speech."""
    senses: dict[str, list[SenseRow]] = defaultdict(list)
    for part, part_name in PARTS.items():
        synsets = {line.split(" ", 1)[0]: line for _, line in _lines(folder / f"data.{part}")}
        for number, line in _lines(folder / f"index.{part}"):
            try:
                lemma, _, count, *rest = line.split()
                found = [_sense(lemma, synsets[at], part_name) for at in rest[-int(count) :]]
            except (ValueError, KeyError, IndexError):
                raise UnreadableWordNet(f"index.{part}, line {number}, is damaged.") from None
            if word := normalise(lemma.replace("_", " ")):
                senses[word] += found[:_SENSES_A_PART]
    if not senses:
        raise UnreadableWordNet(f"The files in {folder} hold no words.")
    return {
        word: sorted(found, key=lambda sense: sense["part_of_speech"] == "proper noun")
        for word, found in senses.items()
    }


def read_lemmas(
    folder: Path, senses: dict[str, list[SenseRow]], forms: Iterable[str]
) -> dict[str, list[tuple[str, str]]]:
    """By inflected form: each (lemma, part of speech) that it comes from."""
    lemmas: dict[str, list[tuple[str, str]]] = defaultdict(list)
    forms = list(forms)
    for part, part_name in PARTS.items():
        irregular = {
            fields[0]: fields[1:]
            for _, line in _lines(folder / f"{part}.exc")
            if normalise((fields := line.split())[0]) == fields[0]
        }
        endings = [rule.split(":") for rule in _ENDINGS[part].split()]
        for form in {*forms, *irregular}:
            regular = (form.removesuffix(old) + new for old, new in endings if form.endswith(old))
            for lemma in irregular.get(form) or (stem for stem in regular if len(stem) > 1):
                parts = {sense["part_of_speech"] for sense in senses.get(lemma, ())}
                # BOSS is no plural of BOS.
                if lemma != form and part_name in parts and not form.endswith("ss"):
                    lemmas[form].append((lemma, part_name))
                    break
    return lemmas


def without_examples(gloss: str) -> str:
    """A gloss up to its first quoted example, however that is set off."""
    definition, quote, rest = _QUOTING_ASIDE.sub("", gloss).partition('"')
    if quote and not rest.strip() and ";" in definition:
        # The example lacks its opening quote.
        definition = definition.rpartition(";")[0]
    return (_LEAD_IN.sub("", definition) if quote else definition).strip(" ;")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise UnreadableWordNet(f"Cannot read {path} ({error.strerror}).") from None
    # The licence at the top of each file is indented.
    return ((n, line) for n, line in enumerate(text.splitlines(), 1) if line[:1].strip())


def _sense(lemma: str, synset: str, part_name: str) -> SenseRow:
    head, gloss = synset.split("|", 1)
    fields = head.split()
    spellings = [
        each for each in fields[4 : 4 + 2 * int(fields[3], 16) : 2] if each.lower() == lemma
    ]
    is_name = part_name == "noun" and lemma not in spellings
    example = re.search(r'"([^"]+)"', gloss)
    return {
        "part_of_speech": "proper noun" if is_name else part_name,
        "definition": without_examples(gloss),
        "example": example[1] if example else "",
    }
