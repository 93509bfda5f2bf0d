from pathlib import Path

import numpy as np
import pytest

from dictionary.lexicon import word_vectors
from dictionary.lexicon.codewords import card_words

VECTORS = word_vectors.built_in()


def cosine(one, other):
    first, second = VECTORS.directions([one, other])
    return first @ second


@pytest.mark.parametrize("code", ["en", "es", "de", "fr"])
def test_a_language_knows_its_cards_and_hints_only_at_common_inoffensive_words(code):
    vectors = word_vectors.built_in(code)
    language = vectors.language
    assert [word for word in card_words(code) if not vectors.knows_plainly(word)] == []
    assert len(vectors.hints) > 5000
    common = set(language.words.words_up_to(35)) - language.words.offensive
    assert set(map(language.fold, vectors.hints)) <= common
    edits = Path(__file__).parents[3] / "scripts/codewords_edits"
    barred = edits / ("never_hinted.txt" if code == "en" else f"never_hinted_{code}.txt")
    lines = [line for line in barred.read_text("utf-8").splitlines() if not line.startswith("#")]
    assert set(" ".join(lines).split()).isdisjoint(vectors.hints)
    assert {"abrirlo", "ayudarme", "podria"}.isdisjoint(vectors.hints)
    rows = sum(language.text(f"vectors/{name}.txt").count("\n") for name in ("hints", "others"))
    assert len(np.load(language.folder / "vectors/vectors.npy", mmap_mode="r")) == rows


@pytest.mark.parametrize(
    ("code", "typed", "read"),
    [
        ("es", "lápices", "lapiz"),
        ("es", "arañas", "araña"),
        ("de", "häuser", "haus"),
        ("de", "kaese", "käse"),
        ("de", "straßen", "strasse"),
        ("fr", "chevaux", "cheval"),
        ("fr", "cœur", "coeur"),
        ("en", "elephnat", "elephant"),
        ("en", "polarbear", "polar bear"),
        ("de", "katzenkönig", "katze könig"),
    ],
)
def test_forms_slips_and_compounds_are_understood(code, typed, read):
    first, second = word_vectors.built_in(code).directions([typed, read])
    assert first @ second == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize(("code", "word"), [("es", "estrenaremos"), ("fr", "nativement")])
def test_a_real_word_is_not_taken_apart_where_a_language_makes_few_compounds(code, word):
    vectors = word_vectors.built_in(code)
    assert vectors.language.words.is_listed(word, "standard")
    assert not vectors.knows(word)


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
