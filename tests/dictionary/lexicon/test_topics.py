import re

import pytest

from dictionary.lexicon import english, languages, topics
from dictionary.lexicon.clues import clue_from
from dictionary.lexicon.list_index import word_key


def test_there_are_at_least_twelve_topics_and_no_word_is_in_two():
    words = [word for slug in topics.NAMES for word, _ in topics.entries(slug)]
    assert len(topics.NAMES) >= 12
    assert len(words) == len(set(words))


@pytest.mark.parametrize("slug", topics.NAMES)
def test_a_topic_has_forty_everyday_words_whose_clues_need_no_masking_or_cutting(slug):
    entries = topics.entries(slug)
    assert len({clue for _, clue in entries}) == len(entries) >= 40
    for word, clue in entries:
        assert all(english.is_listed(part, "everyday") for part in word.split()), word
        assert clue_from(clue, word) == clue
        assert re.fullmatch(r"[A-Z].{15,}\.", clue)
        assert not any(map(english.is_offensive, re.findall("[a-z]+", f"{word} {clue}".lower())))


@pytest.mark.parametrize("code", ["es", "de", "fr"])
def test_another_language_has_every_topic_in_its_own_words(code):
    language, everything = languages.get(code), []
    for slug in topics.NAMES:
        entries = topics.entries(slug, code)
        assert len({clue for _, clue in entries}) == len(entries) >= 40
        everything += entries
    assert len({word_key(word) for word, _ in everything}) == len(everything)
    for word, clue in everything:
        assert language.words.is_listed(language.fold(word), "standard"), word
        assert len(language.fold(word)) == len(word)
        assert clue_from(clue, word) == clue
