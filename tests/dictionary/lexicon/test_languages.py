from pathlib import Path

import pytest

from dictionary.lexicon import languages
from dictionary.lexicon.word_lists import SIZES, WordLists, in_order
from tests.support.server import pwuca, refusal

EVERYDAY = Path(__file__).parent / "everyday"
NOT_WORDS = {
    "es": "madrid barcelona españa méxico josé juan pedro carlos maría etc km sr ud dni onu",
    "de": "berlin hamburg münchen deutschland peter anna maria goethe usw bzw km dr lkw gmbh",
    "fr": "france lyon marseille jacques nathalie flaubert etc km kg mme cf qqn sncf",
}


@pytest.mark.parametrize(
    ("code", "typed", "folded"),
    [
        ("es", "Pingüino ARAÑA lápiz", "pinguino araña lapiz"),
        ("es", "an\u0303o", "año"),
        ("fr", "CŒUR Noël garçon cañon", "coeur noel garcon canon"),
        ("de", "Größe GRÖẞE Café Übel", "grösse grösse cafe übel"),
        ("en", "Œuvre piñata Über", "oeuvre pinata uber"),
    ],
)
def test_folding(code, typed, folded):
    assert languages.get(code).fold(typed) == folded


@pytest.mark.parametrize("code", NOT_WORDS)
def test_everyday_words_and_forms_are_in_the_everyday_list(code):
    """The words are model-written."""
    language = languages.get(code)
    words = [language.fold(word) for word in (EVERYDAY / f"{code}.txt").read_text("utf-8").split()]
    assert len(set(words)) > 300
    assert [word for word in words if not language.words.is_listed(word, "everyday")] == []
    assert language.words.offensive.intersection(words) == set()


@pytest.mark.parametrize("code", NOT_WORDS)
def test_names_and_abbreviations_are_in_no_list(code):
    language = languages.get(code)
    words = language.fold(NOT_WORDS[code]).split()
    assert [word for word in words if language.words.size_of(word)] == []


@pytest.mark.parametrize(("code", "word"), [("es", "jodiendo"), ("de", "ärsche"), ("fr", "merdes")])
def test_the_block_list_holds_inflections_which_stay_playable(code, word):
    words = languages.get(code).words
    assert words.is_offensive(word)
    assert words.is_listed(word, "standard")
    assert word not in words.words_holding(word[:-1], 3)


@pytest.mark.parametrize("code", languages.installed())
def test_tiers_are_in_order_and_in_the_alphabet(code):
    language = languages.get(code)
    for size in SIZES:
        text = language.words.lines_of_size(size)
        assert set(text) <= set(language.alphabet + "\n")
        sample = text.split()[::50]
        assert in_order(sample).split() == sample


def test_searching_a_tier():
    files = {"size-20.txt": in_order(["ñu", "oso", "año", "osos"]), "size-70.txt": "zuño\n"}
    words = WordLists(lambda name: files.get(name, ""))
    found = [words.size_of(word) for word in ("ñu", "año", "osos", "zuño", "os", "ososo", "")]
    assert found == [20, 20, 20, 70, None, None, None]
    assert words.lists_holding("zuño") == ["standard", "full"]
    assert words.of_length(4) == ["osos", "zuño"]
    assert list(words.words_holding("ño", 3)) == ["año", "zuño"]


def test_a_reader_gets_their_own_language_or_english():
    chosen = [languages.closest(locale).code for locale in ("es", "de-AT", "pl", None)]
    assert chosen == ["es", "de", "en", "en"]


@pytest.mark.parametrize(
    ("code", "declaration", "cause"),
    [
        ("pt", 'name = "P"\nalphabet = "ab"\nkeyboard = ["a"]', "each letter of the alphabet"),
        ("pt", 'name = "P"\nalphabet = "AB"\nkeyboard = ["AB"]', "small letters"),
        ("pt", 'name = "P"', "'alphabet' and 'keyboard'"),
        ("portuguese", "", "two letters"),
    ],
)
def test_a_faulty_declaration_is_named_with_its_cause(tmp_path, code, declaration, cause):
    (path := tmp_path / code / "language.toml").parent.mkdir()
    path.write_text(declaration)
    line = refusal(pwuca("check", PWUCA_LANGUAGES_DIR=str(tmp_path)))
    assert str(path) in line and cause in line
