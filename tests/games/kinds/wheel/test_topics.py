import html
import json
import re

import pytest
from django.urls import reverse

from dictionary import lists
from dictionary.lexicon import topics
from dictionary.reader import read_bytes
from games.archive import replays
from games.kinds import KINDS
from games.models import Game
from games.tables.options import summary
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.support.factories import act, client_of, make_game, make_list
from tests.support.wheel import play_word, slugs, word_of

PETS = "word,clue\ncat,It purrs.\n"


def view_of(game, user):
    return Table.load(game.pk).snapshot(user.pk)["view"]


def test_the_menu_has_my_lists_the_built_in_topics_and_the_admins(host, outsider):
    mine, topic = make_list(host, PETS), make_list(None, PETS, "Pets")
    make_list(outsider, PETS)
    game = make_game([host], "wheel")
    assert slugs(view_of(game, host)) == [f"list-{mine.pk}", *topics.NAMES, topic.key]
    act(game, host, "topic", topic=topic.key)
    assert play_word(game, host)["word"] == "cat"


def test_a_visitor_plays_a_list_from_its_link(host):
    shared, visitor = make_list(host, PETS), client_of(None)
    assert reverse("wheel-play") in visitor.get(shared.get_absolute_url()).text
    response = visitor.post(reverse("wheel-play"), {"topic": shared.key})
    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert play_word(game, game.seats.get().user)["word"] == "cat"


def test_a_lists_link_leads_to_a_lobby_that_races_it(host, member):
    shared, client = make_list(host, PETS), client_of(member)
    link = re.search(r'href="([^"]+)">Race it', client.get(shared.get_absolute_url()).text)[1]
    assert f'<option value="{shared.key}" selected>' in client.get(html.unescape(link)).text


@pytest.mark.parametrize("topic", ["dragons", "a b", "\0", "x" * 500])
def test_an_unknown_topic_starts_no_game(host, topic):
    assert client_of(host).post(reverse("wheel-play"), {"topic": topic}).status_code in (404, 422)
    assert not Game.objects.exists()


def test_editing_or_deleting_a_list_changes_no_game_that_has_started(host):
    own = make_list(host, PETS)
    game = make_game([host], "wheel", {"topic": own.key})
    lists.save_list(own, read_bytes(b"word,clue\ndog,It barks.\n"))
    lists.delete_lists([own])
    assert play_word(game, host)["word"] == "cat"


def test_a_race_on_the_hosts_list_is_unrated_and_does_not_give_its_link_away(host, member):
    own = make_list(host, PETS, "Year 4")
    game = make_game([host, member], "wheel", {"topic": own.key}, is_rated=True)
    table = Table.load(game.pk)
    assert not game.is_rated
    assert ("Topic", "Year 4") in summary(KINDS["wheel"], game.options)
    export = replays.export(table, replays.viewer_for(table, member.pk))
    page = client_of(member).get(game.get_absolute_url()).text
    assert own.key not in json.dumps([table.snapshot(member.pk), export, page], default=str)


def test_a_race_is_ten_words_of_the_hosts_topic_and_can_be_rated(host, member):
    game = make_game([host, member], "wheel", {"topic": "tools"}, is_rated=True)
    with pytest.raises(Refusal, match="host chooses"):
        act(game, member, "topic", topic="food")
    dealt = set()
    for _ in range(10):
        play_word(game, host)
        act(game, member, "answer", word=word_of(game))
        dealt.add(word_of(game))
    assert len(dealt & dict(topics.entries("tools")).keys()) == 10
    assert [seat.result for seat in game.seats.all()] == ["draw", "draw"]
    assert game.is_rated
