import random

import pytest

from dictionary.lexicon.line_search import LineSearch

RNG = random.Random(1)
# Later lines have other letters, so that blocks differ in their pairs.
LINES = ["".join(RNG.choices("abcdeñgh"[n // 600 :][:4], k=RNG.randint(1, 9))) for n in range(3000)]
TEXT = "".join(f"{line}\n" for line in LINES)


def test_it_finds_what_reading_every_line_finds():
    search, rng = LineSearch(TEXT), random.Random(2)
    for _ in range(200):
        fragment = rng.choice(LINES)[: rng.randint(0, 5)] + rng.choice(["", "", "a", "ñ", "z"])
        skipped = rng.choice([0, rng.randrange(len(LINES))])
        first = sum(len(line) + 1 for line in LINES[:skipped])
        expected = [line for line in LINES[skipped:] if fragment in line]
        assert list(search.lines_holding(fragment, first)) == expected


@pytest.mark.parametrize("fragment", ["", "a", "ab"])
def test_an_empty_text_holds_nothing(fragment):
    assert list(LineSearch("").lines_holding(fragment)) == []
