import pytest

from dictionary.lexicon import english
from dictionary.lexicon.spelling import normalise


@pytest.mark.parametrize("word", ["look", "colour", "color", "cafe", "app", "wifi", "sudoku"])
def test_everyday_words_are_in_every_list(word):
    assert english.lists_holding(word) == ["everyday", "standard", "full"]


@pytest.mark.parametrize("word", ["tain", "esse"])
def test_obscure_words_are_not_everyday(word):
    assert english.is_listed(word, "full")
    assert not english.is_listed(word, "everyday")


@pytest.mark.parametrize("word", ["london", "kb", "cs", "cat's", "aste", ""])
def test_names_abbreviations_and_fragments_are_in_no_list(word):
    assert english.lists_holding(word) == []


@pytest.mark.parametrize(("fragment", "length"), [("aste", 4), ("ook", 6), ("zz", 3), ("cats", 4)])
def test_the_search_finds_what_a_scan_finds(fragment, length):
    scanned = {
        word
        for word in english.words_up_to(80)
        if fragment in word and word != fragment and len(word) >= length
    }
    found = list(english.words_holding(fragment, length))
    assert sorted(found) == sorted(scanned - english.offensive_words())


def test_the_search_offers_a_common_word_first():
    assert next(english.words_holding("ook", 4)) == "book"


def test_offensive_words_can_be_played_but_are_never_offered():
    assert english.is_listed("shits", "standard")
    assert "shits" not in english.words_holding("shit", 4)
    assert not english.is_offensive("welfare")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (" Café ", "cafe"),
        ("Hair  Dryer", "hair dryer"),
        ("o’clock", "o'clock"),
        ("ＬＯＯＫ", "look"),
    ],
)
def test_ways_of_typing_a_word_give_one_spelling(text, word):
    assert normalise(text) == word


@pytest.mark.parametrize("text", ["", "..", "a/b", "a?b", "a%2f", "a\0", "-a", "x" * 61, "кот"])
def test_other_text_is_no_word(text):
    assert normalise(text) is None
