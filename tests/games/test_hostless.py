"""Games that a higher app starts for given players, with no host or lobby."""

import pytest

from accounts import limits
from accounts.leaving import delete_account
from accounts.models import User
from games.kinds import KINDS
from games.kinds.base import Player
from games.models import Game
from games.play import quota
from games.play.starting import start_game
from pwuca_core.refusals import Refusal
from tests.support.factories import UserFactory, act, client_of
from tests.support.whole_games import TABLES

pytestmark = pytest.mark.django_db


def players_for(slug):
    users, teams = UserFactory.create_batch(TABLES[slug][0]), KINDS[slug].rules.teams
    return [Player(u, u.name, seat % teams if teams else None) for seat, u in enumerate(users)]


@pytest.mark.parametrize("slug", TABLES)
def test_tables_start_with_the_same_deal_and_spend_nobodys_limits(slug, monkeypatch):
    monkeypatch.setattr(quota, "MAX_GAMES", 0)
    monkeypatch.setattr(limits, "spend", lambda *args: pytest.fail("A limit was spent"))
    first = start_game(KINDS[slug], {}, players_for(slug), is_rated=True)
    same = start_game(KINDS[slug], {}, players_for(slug), material=first.material, seed=first.seed)
    other = start_game(KINDS[slug], {}, players_for(slug))
    assert same.state == first.state and first.is_rated and other.seed != first.seed
    monkeypatch.undo()
    assert client_of(same.seats.first().user).get(same.get_absolute_url()).status_code == 200


def test_word_wheel_tables_with_one_deal_meet_the_same_words():
    first = start_game(KINDS["wheel"], {}, players_for("wheel"))
    deal = {"material": first.material, "seed": first.seed}
    same = start_game(KINDS["wheel"], {}, players_for("wheel"), **deal)
    for game in (first, same):
        users = [seat.user for seat in game.seats.all()]
        while len(game.state["used"]) < 3:
            user = users[game.waiting_on[0]]
            if client_of(user).get(f"/api/v1/games/{game.pk}").json()["view"]["in_round"]:
                act(game, user, "answer", word="no idea")
            else:
                act(game, user, "spin")
    assert same.state["used"] == first.state["used"]


def test_someone_who_has_left_is_not_seated():
    players = players_for("pwuca")
    delete_account(User.objects.get(pk=players[1].user.pk))
    with pytest.raises(Refusal, match="has left the site"):
        start_game(KINDS["pwuca"], {}, players)
    assert not Game.objects.exists()
