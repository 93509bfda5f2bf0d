"""Offline definitions, imported from WordNet by the operator."""

from collections.abc import Callable, Iterable
from pathlib import Path

from django.db import transaction

from dictionary.entries import Entry, Sense
from dictionary.lexicon import english, wordnet_files
from dictionary.models import OfflineEntry

_BATCH = 2000


def import_folder(folder: Path, progress: Callable[[range], Iterable[int]]) -> int:
    """Store every word and form, over what was there. Raises `UnreadableWordNet` before writing."""
    senses = wordnet_files.read_senses(folder)
    lemmas = wordnet_files.read_lemmas(folder, senses, english.words_up_to(english.SIZES[-1]))
    words = sorted({*senses, *lemmas})
    for start in progress(range(0, len(words), _BATCH)):
        rows = [
            OfflineEntry(word=word, senses=senses.get(word, []), lemmas=lemmas.get(word, []))
            for word in words[start : start + _BATCH]
        ]
        # Short transactions, so that people can play meanwhile.
        with transaction.atomic():
            OfflineEntry.objects.bulk_create(
                rows,
                update_conflicts=True,
                unique_fields=["word"],
                update_fields=["senses", "lemmas"],
            )
    return len(words)


def entry(word: str) -> Entry | None:
    row = OfflineEntry.objects.filter(word=word).first()
    if row is None:
        return None
    lemmas = OfflineEntry.objects.in_bulk([lemma for lemma, _ in row.lemmas])
    senses = [_sense(sense) for sense in row.senses]
    senses += [
        _sense(sense, f"({lemma}) ")
        for lemma, part in row.lemmas
        if lemma in lemmas
        for sense in lemmas[lemma].senses
        if sense["part_of_speech"] == part
    ]
    return Entry(
        source="wordnet",
        senses=sorted(senses, key=lambda sense: sense.is_proper_noun),
        credit="WordNet, Princeton University",
        licence="WordNet 3.0 licence",
        licence_url="https://wordnet.princeton.edu/license-and-commercial-use",
    )


def _sense(row: wordnet_files.SenseRow, prefix: str = "") -> Sense:
    # A stored definition may still hold an example, if an older release imported it.
    definition = prefix + wordnet_files.without_examples(row["definition"])
    return Sense(**row | {"definition": definition})
