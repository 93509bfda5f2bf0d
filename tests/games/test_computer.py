"""Computer players at any table. What each game's bots choose is tested with that game."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.computer import turns
from games.kinds.base import Player
from games.kinds.pwuca import kind
from games.models import Game
from games.play import interventions, timers
from games.play.starting import start_game
from lobbies import bots, hosting, membership, seating
from pwuca_core.refusals import Refusal
from tests.support.clients import Client
from tests.support.factories import UserFactory, act, make_lobby
from tests.support.processes import wait_until

LETTER = {"type": "letter", "letter": "q"}


@pytest.fixture
def game(host):
    """It is the computer's turn."""
    game = start_game(kind, {}, [Player(host, "host"), Player.bot(1)], host, is_rated=True)
    if game.waiting_on == [0]:
        act(game, host, **LETTER)
    return game


def take_turn(game, monkeypatch, think):
    monkeypatch.setattr(turns, "think", lambda slug, function, turn: think(turn))
    turns.take_turn(game.pk)
    game.refresh_from_db()


def test_a_bot_pauses_and_is_given_only_its_view(game, monkeypatch):
    assert game.bot_due_at > game.turn_started_at and not game.is_rated
    given = []
    take_turn(game, monkeypatch, lambda turn: given.append(turn) or LETTER)
    assert (given[0].seat, game.waiting_on) == (1, [0])
    assert game.seed not in repr(given)


def test_a_bots_move_is_dropped_if_the_game_moved_while_it_thought(game, monkeypatch):
    before = game.state
    take_turn(game, monkeypatch, lambda turn: interventions.set_paused(game.pk, True) or LETTER)
    assert (game.state, game.bot_due_at) == (before, None)
    interventions.set_paused(game.pk, False)
    assert Game.objects.get().bot_due_at


def test_a_bot_that_fails_does_not_hold_the_table(game, monkeypatch):
    take_turn(game, monkeypatch, lambda turn: {"type": "concede"})
    assert game.state["penalties"] == [0, 1]


def test_a_game_against_the_computer_waits(game):
    Game.objects.update(seen_at=timezone.now() - timedelta(days=1))
    timers.abandon_deserted_games()
    assert Game.objects.get().is_playing


def test_bots_fill_empty_seats_and_give_way_to_people(host, member):
    lobby = make_lobby(host)
    with pytest.raises(Refusal, match="Only the host"):
        bots.add(lobby, member, 1)
    for level in [3, *[1] * 6]:
        bots.add(lobby, host, level)
    with pytest.raises(Refusal, match="is full"):
        bots.add(lobby, host, 1)
    membership.join(lobby, member)
    bots.remove(lobby, host, 6)
    seats = [(seat.name, seat.bot_level) for seat in hosting.start(lobby, host).seats.all()]
    assert seats[:5] == [
        ("host", None),
        ("member", None),
        ("Pooka", 3),
        ("Wisp", 1),
        ("Wisp 2", 1),
    ]
    assert len(seats) == 8


def test_a_bot_takes_over_from_someone_who_has_gone_or_must_go(host):
    gone, going = UserFactory.create_batch(2)
    lobby = make_lobby(host, gone, going)
    game = hosting.start(lobby, host)
    game.seats.exclude(user=gone).update(seen_at=timezone.now() + timedelta(hours=1))
    lobby.refresh_from_db()
    with pytest.raises(Refusal, match="still at the table"):
        bots.take_over(lobby, host, 2)
    bots.take_over(lobby, host, 1)
    bots.take_own_seat(lobby, going)
    assert [(seat.user, seat.bot_level) for seat in game.seats.all()] == [
        (host, None),
        (None, 2),
        (None, 2),
    ]
    assert [member.user for member in seating.plan(lobby).sitting_out] == [gone]


def test_a_bot_carries_on_after_a_restart(own_server):
    server = own_server()
    person = Client(server)
    code = person.post("/lobbies", {"game": "pwuca"})["code"]
    person.post(f"/lobbies/{code}/bots", {"level": 1})
    game = person.post(f"/lobbies/{code}/start")["game_id"]
    wait_until(lambda: person.get(f"/games/{game}")["waiting_on"] == [0], 60)
    version = person.act(game, **LETTER)["version"]
    server.kill()
    server.start()
    wait_until(lambda: person.get(f"/games/{game}")["version"] > version, 60)
    assert person.get(f"/games/{game}/moves?after={version}")["moves"][0]["seat"] == 1
    assert "Traceback" not in server.log
