"""What version 2 of the rules changed."""

import pytest

from dictionary import wordnet
from dictionary.lexicon.wordnet_files import without_examples
from dictionary.models import OfflineEntry, Ruling
from games.kinds import KINDS
from games.kinds.base import Player
from games.play.starting import start_game
from games.rules.wheel import Wheel
from games.rules.wheel.letters import accented_key
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.support.factories import UserFactory, act, make_game, make_list
from tests.support.wheel import play_word, word_of

SPANISH = ["negro", "año", "papá", "papa", "él", "el"]


def list_of(owner, words):
    return make_list(owner, "word,clue\n" + "".join(f"{word},Una pista\n" for word in words))


def all_dealt(game, user):
    dealt = []
    while Table.load(game.pk).state.topic:
        view = play_word(game, user)
        assert view["result"] == "right"
        dealt.append(view["word"])
    return sorted(dealt)


def test_every_spelling_is_dealt_once_and_the_block_list_is_for_public_play(host):
    Ruling.objects.create(word="ano", is_allowed=False)
    own = list_of(host, [*SPANISH, "sperm"])
    options = {"topic": own.key}
    assert all_dealt(make_game([host], "wheel", options), host) == sorted([*SPANISH, "sperm"])
    public = make_game([host], "wheel", options, is_public=True)
    assert all_dealt(public, host) == sorted(SPANISH[1:])
    own.owner = None
    own.save()
    assert all_dealt(make_game([host], "wheel", options), host) == sorted(SPANISH[1:])


def test_accents_count_on_a_list_and_among_missed_words(host):
    for topic in (list_of(host, ["año"]).key, "missed"):
        view = play_word(make_game([host], "wheel", {"topic": topic}), host, "ano")
        assert (view["word"], view["result"], view["accents_count"]) == ("año", "wrong", True)


@pytest.mark.parametrize(
    ("word", "typed"),
    [("año", "AN\u0303O"), ("straße", "STRASSE"), ("sœur", "soeur"), ("l’été", "L'ÉTÉ")],
)
def test_case_ligatures_and_composition_do_not_count(word, typed):
    assert accented_key(word) == accented_key(typed)


def test_a_game_under_the_first_rules_goes_on_by_them(host, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(KINDS["wheel"]), "versions", [Wheel()])
        one = make_game([host], "wheel", {"topic": list_of(host, ["año"]).key})
        six = make_game([host], "wheel", {"topic": list_of(host, SPANISH).key})
    assert play_word(one, host, "ano")["result"] == "right"
    assert word_of(one) == "año"
    assert all_dealt(six, host) == ["año", "papá", "él"]


def test_the_first_seat_still_playing_stands_in_for_the_host(host):
    first, second, _third = users = UserFactory.create_batch(3)
    game = start_game(KINDS["wheel"], {}, [Player(user, user.name) for user in users], host)
    assert act(game, first, "topic", topic="food")["view"]["topic"] == "food"
    with pytest.raises(Refusal, match="The host chooses"):
        act(game, second, "topic", topic="tools")
    act(game, first, "resign")
    assert act(game, second, "topic", topic="tools")["view"]["topic"] == "tools"


@pytest.mark.parametrize(
    "gloss",
    [
        'wide awake;"an alert owl"; "alert hens"',
        'wide awake, "an alert owl"',
        'wide awake :"an alert owl"',
        'wide awake; as in e.g. "an alert owl"',
        'wide awake (especially in the phrase "stay alert")',
        'wide awake; an alert owl"',
    ],
)
def test_a_wordnet_definition_holds_no_example_even_if_it_was_stored_with_one(db, gloss):
    assert without_examples(gloss) == "wide awake"
    OfflineEntry.objects.create(word="alert", senses=[{"part_of_speech": "a", "definition": gloss}])
    assert wordnet.entry("alert").senses[0].definition == "wide awake"
