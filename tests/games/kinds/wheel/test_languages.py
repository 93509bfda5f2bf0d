import pytest

from dictionary.lexicon import topics
from games.kinds import KINDS
from games.kinds.wheel import learning, menu
from games.models import Game
from games.tables.options import latest_options
from tests.support.factories import act, client_of, make_game


def test_a_reader_plays_their_language_with_no_look_up_and_has_a_best_in_it(host, api):
    client_of(host).post("/wheel/play", {"topic": "animals"}, headers={"accept-language": "es"})
    game = Game.objects.get()
    clue = act(game, host, "spin")["view"]["clue"]
    word = game.state["round"]["card"]["word"]
    assert (word, clue) in topics.entries("animals", "es")
    act(game, host, "answer", word=word)
    assert menu.bests_of(host) == {"animals:es": len(word)}
    assert [total for _name, total in learning.public_bests(host)] == [len(word)]
    assert not api.asked


@pytest.mark.parametrize(
    ("language", "word", "typed", "result"),
    [
        ("es", "araña", "ARAÑA", "right"),
        ("es", "araña", "arana", "wrong"),
        ("es", "león", "leon", "right"),
        ("de", "bär", "bar", "wrong"),
        ("de", "fussball", "Fußball", "right"),
        ("fr", "coeur", "cœur", "right"),
        ("fr", "huître", "huitre", "right"),
    ],
)
def test_accents_fold_and_a_languages_own_letters_count(host, language, word, typed, result):
    kind = KINDS["wheel"]
    options = latest_options(kind, {"language": language, "topic": "animals"})
    dealt = kind.deal_set_words(options, [(word, "A clue.")])
    game = make_game([host], "wheel", dealt.options, material=dealt.material)
    act(game, host, "spin")
    assert act(game, host, "answer", word=typed)["view"]["result"] == result
