from django.urls import reverse

from games import people
from games.kinds.wheel import learning, menu
from games.kinds.wheel.models import MissedWord
from tests.support.factories import GuestFactory, act, client_of, make_game, make_list
from tests.support.wheel import play_word, slugs, word_of

SIX_LETTERS = "word,clue\nrabbit,It hops.\nmonkey,It climbs.\ndonkey,It brays.\nparrot,It talks.\n"


def missed(user):
    return list(MissedWord.objects.filter(user=user).values_list("word", flat=True))


def solo(user, topic):
    return make_game([user], "wheel", {"topic": topic})


def test_a_topics_best_is_the_peak_and_is_kept_without_finishing(host):
    topic = make_list(None, SIX_LETTERS, "Pets").key
    game = solo(host, topic)
    play_word(game, host)
    play_word(game, host, flips=1)
    assert play_word(game, host, "dragon")["score"] == 0
    view = play_word(solo(host, topic), host)
    assert (view["score"], view["topics"][-1]["best"]) == (6, 11)
    assert menu.bests_of(host) == {topic: 11}
    assert "Best: 11" in client_of(host).get(reverse("wheel-topics")).text


def test_a_profile_shows_bests_on_common_topics_but_not_on_own_lists(host, outsider):
    for owner, name in [(None, "Pets"), (host, "My diary")]:
        play_word(solo(host, make_list(owner, SIX_LETTERS, name).key), host)
    page = client_of(outsider).get(reverse("profile", args=["host"])).text
    assert "<dt>Pets</dt><dd>6</dd>" in page
    assert "My diary" not in page


def test_a_missed_word_comes_back_until_it_is_named_with_half_its_tiles_closed(host):
    first = solo(host, make_list(host, SIX_LETTERS).key)
    missed_view = play_word(first, host, "dragon")
    for answer, flips in [("dragon", 0), (None, 4), (None, 3)]:
        assert missed(host) == [word_of(first)]
        view = play_word(solo(host, "missed"), host, answer, flips)
        assert (view["word"], view["clue"]) == (missed_view["word"], missed_view["clue"])
    assert missed(host) == []
    view = act(solo(host, "missed"), host, "clues", written_only=True)["view"]
    assert view["topic"] is None
    assert "missed" not in slugs(view)


def test_opening_every_tile_is_a_miss_and_finishing_in_a_round_is_not(host):
    game = solo(host, make_list(host, SIX_LETTERS).key)
    act(game, host, "spin")
    opened = word_of(game)
    for index in range(6):
        act(game, host, "flip", index=index)
    act(game, host, "spin")
    assert act(game, host, "resign")["status"] == "finished"
    assert missed(host) == [opened]


def test_in_a_race_a_miss_is_not_listed_until_the_word_is_shown(host, member):
    game = make_game([host, member], "wheel", {"topic": "food"})
    play_word(game, host, "dragon")
    assert missed(host) == []
    act(game, member, "answer", word=word_of(game))
    assert (missed(host), missed(member)) == ([word_of(game)], [])


def test_only_the_latest_misses_are_kept(host, monkeypatch):
    monkeypatch.setattr(learning, "MAX_MISSED_WORDS", 2)
    game = solo(host, "food")
    dealt = [play_word(game, host, "dragon")["word"] for _ in range(3)]
    assert missed(host) == [dealt[2], dealt[1]]


def test_a_guests_bests_and_misses_follow_them_and_can_be_exported_and_erased(host):
    guest, topic = GuestFactory(), make_list(None, SIX_LETTERS).key
    pets = make_list(None, "word,clue\ncat,It purrs.\n").key
    for user, flips in [(guest, 0), (host, 2)]:
        play_word(solo(user, topic), user, flips=flips)
        play_word(solo(user, pets), user, "dog")
    only_the_guests = play_word(solo(guest, "tools"), guest, "dragon")["word"]
    people.merge(guest, host)
    kept = people.export(host)["wheel"]
    assert kept["best_totals"] == {topic: 6}
    assert {each["word"] for each in kept["missed_words"]} == {"cat", only_the_guests}
    people.forget(host)
    assert (menu.bests_of(host), MissedWord.objects.count()) == ({}, 0)
