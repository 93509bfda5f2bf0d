import json

import pytest

from dictionary.free_dictionary import cache
from dictionary.models import OfflineEntry, Ruling
from games.kinds.wheel import words
from games.rules.wheel.dealer import Deck
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.support.factories import act, make_game, make_list
from tests.support.stand_in import reply
from tests.support.wheel import play_word, word_of

WRITTEN = "A small nocturnal flying mammal."
BAT = f"word,clue\nbat,{WRITTEN}\n"


def game_on(host, text, **options):
    game = make_game([host], "wheel", {"topic": make_list(host, text).key, **options})
    cache.settle()
    return game


@pytest.fixture
def bat_topic(monkeypatch):
    """A built-in topic of one word."""
    monkeypatch.setattr(words, "_built_in_deck", lambda slug, _language: Deck([("bat", WRITTEN)]))
    return {"topic": "animals"}


def test_an_authors_clue_wins_and_nothing_is_looked_up(api, host):
    api.knows("bat", "A flying mammal; most bats eat insects.")
    view = act(game_on(host, BAT), host, "spin")["view"]
    assert (view["clue"], view["clue_credit"], api.asked) == (WRITTEN, None, [])


def test_the_fitting_sense_is_masked_and_credited_and_nothing_spells_the_word(api, host, bat_topic):
    api.knows("bat", "A club for hitting a ball.", "A flying mammal; most bats eat insects.")
    game = make_game([host], "wheel", bat_topic)
    cache.settle()
    snapshot = act(game, host, "spin")
    assert snapshot["view"]["clue"] == "A flying mammal; most **** eat insects."
    assert snapshot["view"]["clue_credit"]["licence"] == "CC BY-SA 3.0"
    assert "bat" not in json.dumps(snapshot)
    view = act(game, host, "answer", word="bat")["view"]
    assert view["clue_credit"]["urls"] == ["https://source.example/bat"]


def test_words_are_fetched_before_they_are_needed_and_only_once(api, host):
    game = make_game([host], "wheel")
    act(game, host, "topic", topic="animals")
    for _ in range(3):
        cache.settle()
        asked_before = list(api.asked)
        play_word(game, host)
        assert word_of(game) in asked_before
    cache.settle()
    assert len(api.asked) == len(set(api.asked)) == 3 + words.WORDS_AHEAD


@pytest.mark.parametrize("trouble", ["unknown", "broken", "slow", "unfitting", "name"])
def test_the_written_clue_stands_in(api, host, trouble, bat_topic, monkeypatch):
    monkeypatch.setattr(words, "PATIENCE_SECONDS", 0.05)
    if trouble == "broken":
        api.otherwise = reply(502, b"<html>")
    elif trouble == "slow":
        api.otherwise = api.held(api.otherwise)
    elif trouble == "unfitting":
        api.knows("bat", "A club for hitting a ball.")
    elif trouble == "name":
        api.knows("bat", "A surname.", part="proper noun")
    game = make_game([host], "wheel", bat_topic)
    view = act(game, host, "spin")["view"]
    assert (view["clue"], view["clue_credit"]) == (WRITTEN, None)


def test_written_clues_only_asks_the_dictionary_nothing(api, host, bat_topic):
    api.knows("bat", "A flying mammal of the night.")
    game = make_game([host], "wheel", bat_topic | {"written_only": True})
    assert act(game, host, "spin")["view"]["clue"] == WRITTEN
    assert api.asked == []


def test_an_outage_on_a_list_without_clues_keeps_the_score_and_the_words(api, host):
    api.otherwise = reply(500, {})
    game = game_on(host, BAT + "owl,\n")
    play_word(game, host)
    with pytest.raises(Refusal, match="Your total is safe"):
        act(game, host, "spin")
    view = Table.load(game.pk).snapshot(host.pk)["view"]
    assert (view["score"], view["topics"][0]["left"]) == (3, 1)


def test_with_look_ups_off_a_word_without_a_clue_takes_wordnets_or_is_skipped(host):
    senses = [{"part_of_speech": "noun", "definition": "a bird that hoots"}]
    OfflineEntry.objects.create(word="owl", senses=senses)
    game = game_on(host, "owl\nzzyzx\n")
    assert play_word(game, host)["clue"] == "a bird that hoots"
    if game.state["topic"]:
        act(game, host, "spin")
    events = [event for move in game.moves.all() for event in move.events]
    assert {"type": "skipped", "seat": 0, "count": 1} in events
    assert game.state["just_exhausted"] == "A list"


def test_a_word_that_moderators_ruled_out_is_not_dealt(host):
    Ruling.objects.create(word="owl", is_allowed=False)
    game = game_on(host, BAT + "owl,It hoots.\n")
    assert play_word(game, host)["just_exhausted"] == "A list"
    assert word_of(game) == "bat"
