"""An annulled game names no winner and counts nowhere."""

import pytest

from games.archive import profiles, ratings
from games.kinds import KINDS
from games.kinds.wheel import menu
from games.models import Game, Seat
from lobbies import hosting
from lobbies.overview import Overview
from moderation.actions import Order, perform
from tests.support.factories import (
    UserFactory,
    act,
    client_of,
    make_game,
    make_lobby,
    make_moderator,
)
from tests.support.migrating import run_step
from tests.support.wheel import play_word, word_of


def annul_now(game):
    perform(make_moderator(), "annul", game, Order("Cheating"))


def annul_as_released_and_upgrade(game):
    Game.objects.filter(pk=game.pk).update(is_rated=False)
    game.rating_changes.all().delete()
    for seat in game.seats.all():
        seat.user.ratings.all().delete()
    game.seats.update(result="")
    run_step("games", "0013_correct_past_games", "finish_annulments")


@pytest.fixture(params=[annul_now, annul_as_released_and_upgrade])
def annul(request, db):
    return request.param


def won_in_a_lobby(slug):
    users = UserFactory.create_batch(max(2, KINDS[slug].rules.min_seats))
    lobby = make_lobby(*users, game=slug, is_rated=True)
    game = hosting.start(lobby, users[0])
    act(game, users[-1], "resign")
    if slug == "fiveletters":
        act(game, users[0], "guess", word=game.material["answer"])
    return lobby, game, game.seats.filter(result="win").first().user


@pytest.mark.parametrize("slug", KINDS)
def test_an_annulled_game_has_no_winner_anywhere(annul, slug):
    lobby, game, winner = won_in_a_lobby(slug)
    _, other, _ = won_in_a_lobby(slug)
    annul(game)
    winner.notices.all().delete()
    client = client_of(winner)
    for url in (f"/api/v1/games/{game.pk}", f"/g/{game.pk}/game.json"):
        data = client.get(url).json()
        assert (data["annulled"], data["rated"]) == (True, False)
        assert {seat["rank"] for seat in data["seats"]} == {None}
    for url in (game.permanent_url(), "/history", "/history?result=annulled"):
        page = client.get(url).text
        assert game.share_key in page and ">Annulled</span>" in page
    assert game.share_key not in client.get("/history?result=win").text
    assert ",Annulled,," in client.get("/history.csv").text
    overview = Overview(lobby, winner)
    assert (overview.scoreboard, overview.past_games[0][2]) == ([], [])
    assert profiles.records(winner) == profiles.head_to_head(winner) == []
    assert winner not in [rating.user for rating in ratings.leaders(slug)]
    assert not Seat.objects.filter(game=other, rank=None) and other.is_rated


def test_the_notice_names_the_game_and_leads_to_it(host, member):
    game = make_game([host, member], "wheel", is_rated=True)
    act(game, member, "resign")
    annul_now(game)
    notice = member.notices.get()
    assert str(notice).startswith("A moderator annulled your game of Word Wheel (")
    assert "host" not in str(notice)  # A name there would outlive its account.
    assert notice.link == game.permanent_url()


def test_a_best_total_falls_back_to_the_other_games(annul, host, member):
    topic = menu.common()[0].slug
    alone = make_game([host], "wheel")
    act(alone, host, "topic", topic=topic)
    honest = play_word(alone, host, flips=1)["score"]
    race = make_game([host, member], "wheel", {"topic": topic}, is_rated=True)
    while menu.bests_of(host)[topic] <= honest:
        play_word(race, host)
        act(race, member, "answer", word=word_of(race))
    act(race, member, "resign")
    annul(race)
    assert (menu.bests_of(host), menu.bests_of(member)) == ({topic: honest}, {})


def test_an_annulled_round_of_codewords_gives_the_next_no_point(annul):
    lobby, game, _ = won_in_a_lobby("codewords")
    assert sum(game.state["points"]) == 1
    annul(game)
    assert hosting.start(lobby, lobby.host).state["points"] == [0, 0]
