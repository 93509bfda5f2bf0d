import pytest

from dictionary.lexicon import english
from dictionary.lexicon.alphabets import in_alphabet
from dictionary.lexicon.five_letters import answers, guesses, suggestions
from dictionary.lexicon.languages import installed


@pytest.mark.parametrize("language", installed())
def test_there_are_enough_answers_that_need_only_a_to_z(language):
    assert len(answers(language)) >= (1500 if language == "en" else 700)
    assert "".join(answers(language)).isascii()


@pytest.mark.parametrize("language", installed())
def test_every_answer_can_be_guessed_and_every_guess_typed(language):
    assert answers(language, own_letters=True).keys() <= guesses(language)
    assert all(len(word) == 5 and in_alphabet(word, language) for word in guesses(language))


@pytest.mark.parametrize(
    ("language", "tiles", "spelling", "by_default"),
    [
        ("es", "lapiz", "lápiz", True),
        ("es", "araña", "araña", False),
        ("de", "glück", "Glück", False),
        ("de", "gross", "groß", True),
        ("fr", "ecran", "écran", True),
        ("fr", "coeur", "cœur", True),
    ],
)
def test_answers_keep_their_spelling(language, tiles, spelling, by_default):
    assert answers(language, own_letters=True)[tiles] == spelling
    assert (tiles in answers(language)) == by_default


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "geese added cecum cakes women jeans smith bitch"),
        ("es", "casas comes tengo niños maria joder polla"),
        ("de", "hunde gehst bäume guten leute peter arsch neger"),
        ("fr", "chats avons jouez yeuse maths louis merde negre"),
    ],
)
def test_plurals_verb_forms_names_and_insults_can_be_guessed_but_are_never_dealt(language, words):
    assert set(words.split()) <= guesses(language)
    assert not set(words.split()) & answers(language, own_letters=True).keys()


def test_no_english_answer_is_offensive_or_another_word_with_an_s():
    assert not answers("en").keys() & english.offensive_words()
    ends_in_one_s = [word for word in answers("en") if word[-1] == "s" and word[-2] != "s"]
    assert [word for word in ends_in_one_s if english.is_listed(word[:-1], "everyday")] == []


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "bitch queer"), ("es", "joder putas"), ("de", "arsch fickt"), ("fr", "negre putes")],
)
def test_suggestions_are_legal_guesses_that_hold_every_answer_and_no_insult(language, words):
    offered = set(suggestions(language))
    assert answers(language, own_letters=True).keys() <= offered < guesses(language)
    assert set(words.split()) <= guesses(language) - offered
