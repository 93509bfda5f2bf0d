import numpy as np
import pytest

from dictionary.lexicon import english, word_vectors
from dictionary.lexicon.codewords import card_words

VECTORS = word_vectors.built_in()


def cosine(one, other):
    first, second = VECTORS.directions([one, other])
    return first @ second


def test_every_built_in_card_is_known():
    assert [word for word in card_words("en") if not VECTORS.knows_plainly(word)] == []


def test_hints_are_common_and_inoffensive():
    assert len(VECTORS.hints) > 5000
    assert set(VECTORS.hints) <= set(english.words_up_to(35)) - english.offensive_words()


def test_the_table_has_a_row_for_each_word():
    lists = (word_vectors.FOLDER / name for name in ("hints.txt", "others.txt"))
    words = [word for path in lists for word in path.read_text("utf-8").splitlines()]
    assert len(np.load(word_vectors.FOLDER / "vectors.npy")) == len(words) == len(set(words))


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [("fruit", "apple", "anchor"), ("egypt", "pyramid", "piano"), ("hogwarts", "school", "truck")],
)
def test_related_words_are_nearer(word, near, far):
    assert cosine(word, near) > cosine(word, far) + 0.2


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("bakers", "baker"),
        ("cities", "city"),
        ("stories", "story"),
        ("café", "cafe"),
        ("wi-fi", "wifi"),
        ("cat's", "cat"),
    ],
)
def test_other_spellings_and_forms_are_read_as_their_word(typed, read):
    assert cosine(typed, read) == pytest.approx(1, abs=1e-5)


def test_a_phrase_lies_between_its_words():
    assert cosine("polar bear", "polar") == pytest.approx(cosine("polar bear", "bear"), abs=1e-5)
    assert cosine("polar bear", "bear") > 0.6


@pytest.mark.parametrize("text", ["zqxv", "polar-zqxv", "", "s", "-", "яблоко", "a" * 50])
def test_an_unknown_word_has_no_direction(text):
    assert not VECTORS.knows(text)
    assert not VECTORS.directions([text]).any()
