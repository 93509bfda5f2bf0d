import pytest

from dictionary.lexicon import english
from dictionary.lexicon.codewords import card_words
from dictionary.lexicon.spelling import tidy


@pytest.mark.parametrize("language", ["en", "es", "de", "fr"])
def test_each_language_has_at_least_400_distinct_tidy_words(language):
    words = card_words(language)
    assert len(set(words)) == len(words) >= 400
    assert [word for word in words if word != tidy(word) or not word.isalpha()] == []


def test_english_cards_are_everyday_words_and_none_is_offensive():
    words = card_words("en")
    assert [word for word in words if not english.is_listed(word, "everyday")] == []
    assert [word for word in words if english.is_offensive(word)] == []
