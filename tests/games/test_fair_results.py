"""Leaving spares no loss and strands no table, and equal players have equal stakes."""

from datetime import timedelta
from pkgutil import iter_modules

import pytest
from django.utils import timezone

from games import migrations, people
from games.computer.turns import take_turn
from games.kinds import KINDS
from games.kinds.base import Player
from games.models import Game
from games.play import absence, desertion
from games.play.starting import start_game
from games.rules.codewords import Codewords
from games.tables.table import Table
from lobbies import hosting, membership
from tests.support.codewords import cards_of
from tests.support.factories import UserFactory, act, make_game, make_lobby
from tests.support.migrating import run_step

CODEWORDS = KINDS["codewords"]
STAKE = 105
"""What a game between two new players is worth."""


@pytest.fixture
def users(db):
    """In a team game they sit red and blue in turn."""
    return UserFactory.create_batch(5)


def gains(users):
    return [user.ratings.get().points - 1500 for user in users]


def results(game):
    return list(game.seats.values_list("result", flat=True))


def win(game, users, team):
    """The other team turns the assassin."""
    while game.is_playing:
        act(game, users[game.waiting_on[0]], "hint", word="quixotic", count=1)
        choice = {"type": "vote", "index": cards_of(game.state, "black")[0]}
        choice = {"type": "end_turn"} if game.state["turn"] == team else choice
        for seat in list(game.waiting_on):
            act(game, users[seat], **choice)


@pytest.mark.parametrize("way", ["resign", "leave", "drop"])
def test_a_rated_pair_that_loses_a_player_loses_the_round(users, way, monkeypatch):
    users = users[:4]
    lobby = make_lobby(*users, game="codewords", is_rated=True)
    game = hosting.start(lobby, users[0])
    [leaver] = game.waiting_on
    if way == "resign":
        act(game, users[leaver], "resign")
    elif way == "leave":
        membership.leave(lobby, users[leaver])
    else:
        for wait in ("PATIENCE", "WARNING"):
            monkeypatch.setattr(absence, wait, timedelta())
        act(game, users[1 - leaver], "warn", target=leaver)
        for voter in users[2:]:
            game.refresh_from_db()
            if game.is_playing:
                act(game, voter, "vote_absent", choice="drop")
    assert gains(users) == [-STAKE if seat % 2 == leaver else STAKE for seat in range(4)]


@pytest.mark.parametrize(("team", "sign"), [(0, 1), (1, -1)])
def test_three_against_two_have_equal_stakes(users, team, sign):
    win(make_game(users, "codewords", is_rated=True), users, team)
    assert gains(users) == [sign * STAKE * side for side in (1, -1, 1, -1, 1)]


def test_a_leaver_loses_though_the_team_wins(users):
    game = make_game(users, "codewords", is_rated=True)
    act(game, users[4], "resign")
    win(game, users, 0)
    assert results(game) == ["win", "loss", "win", "loss", "loss"]
    assert gains(users) == [STAKE, -STAKE, STAKE, -STAKE, -STAKE]


def test_a_deleted_account_spares_nobody_a_loss(users):
    game = make_game(users, "codewords", is_rated=True)
    people.forget(users[4])
    game.refresh_from_db()
    win(game, users, 1)
    assert gains(users[:4]) == [-STAKE, STAKE, -STAKE, STAKE]


@pytest.mark.parametrize("slug", KINDS)
@pytest.mark.parametrize("clock", [None, 60])
def test_a_deserted_rated_game_is_lost_by_who_stalled_or_left_first(users, slug, clock):
    users = users[: max(2, KINDS[slug].rules.min_seats)]
    game = make_game(users, slug, is_rated=True, turn_seconds=clock)
    game.seats.update(seen_at=timezone.now())
    game.seats.filter(number=1).update(seen_at=timezone.now() - timedelta(minutes=5))
    loser = 1 if clock or 1 in game.waiting_on else game.waiting_on[0]
    desertion.end_deserted(game.pk)
    game.refresh_from_db()
    assert (game.status, game.is_rated, results(game)[loser]) == ("finished", True, "loss")
    if slug != "fiveletters":  # Which nobody wins without the word.
        assert gains(users)[loser] == -STAKE


def test_computers_end_a_first_version_round_in_which_they_were_left(host, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(type(CODEWORDS), "versions", [Codewords()])
        game = start_game(CODEWORDS, {}, CODEWORDS.computer_table(Player(host, "Ann"), 1), host)
    assert act(game, host, "resign")["view"]["phase"] == "needs_player"
    Game.objects.update(bot_due_at=None)  # As the release left it.
    [name] = [each.name for each in iter_modules(migrations.__path__) if "wake" in each.name]
    run_step("games", name, "wake")
    take_turn(game.pk)
    assert Table.load(game.pk).game.status == "abandoned"
