"""How well Word Wheel picks a sense, with WordNet's senses standing in for the dictionary's.

WordNet files each sense under a subject, which tells whether the pick suits four of the topics.
Usage: python -m benchmarks.wheel_senses [WORDNET_FOLDER]
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from dictionary.lexicon import topics
from dictionary.lexicon.clues import closest_sense

# WordNet's lexicographer files: 5 animals, 8 the body, 13 food, 18 people, 20 plants.
SUBJECTS = {"animals": {5}, "body": {8}, "food": {13, 20}, "jobs": {18}}


def read_senses(folder: Path) -> dict[str, list[tuple[int, str]]]:
    """Each word's (subject, definition), nouns first and in WordNet's order."""
    senses: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for part in ("noun", "verb", "adj"):
        synsets = {}
        for line in (folder / f"data.{part}").read_text().splitlines():
            if not line.startswith(" "):
                offset, subject, _ = line.split(" ", 2)
                synsets[offset] = int(subject), line.partition("| ")[2].partition('; "')[0].strip()
        for line in (folder / f"index.{part}").read_text().splitlines():
            if not line.startswith(" "):
                word, _, count, *rest = line.split()
                senses[word.replace("_", " ")] += [synsets[at] for at in rest[-int(count) :]]
    return senses


def main(folder: str = "/usr/share/wordnet") -> None:
    senses = read_senses(Path(folder))
    counts: Counter[str] = Counter()
    for slug, subjects in SUBJECTS.items():
        for word, clue in topics.entries(slug):
            own = senses[word]
            chosen = closest_sense(word, clue, [text for _, text in own])
            counts["words"] += 1
            counts["first sense off the topic"] += own[0][0] not in subjects
            if chosen is None:
                counts["written clue used"] += 1
            else:
                suits = own[chosen][0] in subjects
                counts["closest sense on the topic" if suits else "closest sense off it"] += 1
    for name, count in counts.items():
        print(f"{name}: {count}")


if __name__ == "__main__":
    main(*sys.argv[1:])
