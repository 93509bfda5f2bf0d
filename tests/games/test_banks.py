import time
from datetime import timedelta

import pytest
from django.utils import timezone
from pytest import approx

from games.archive import replays
from games.clocks import DAY, HOUR, Clock
from games.kinds import KINDS
from games.kinds.base import Player
from games.kinds.crossword import records
from games.models import Game, Pulse, Rating
from games.play import interventions, pace, timers
from games.play.starting import start_game
from games.rules.contract import Viewer
from games.tables.table import Table
from games.views.clock_input import ClockForm
from tests.games.test_timers import age, seconds_left, tick
from tests.support.factories import act, client_of, make_game, make_lobby, not_to_move, to_move

LETTER = {"type": "letter", "letter": "x", "side": "right"}


def think(game, seconds, user=None, **action):
    """Gives the bank of the seat that was waited on."""
    age(game, seconds)
    [seat] = game.waiting_on
    act(game, user or to_move(game), **action or LETTER)
    return game.banks[seat]


@pytest.mark.parametrize(
    ("clock", "bank", "spent", "left"),
    [
        (Clock(None, 60), 60, 20, 40),
        (Clock(None, 60, 5), 60, 2, 63),
        (Clock(30, 60), 60, 29, 60),
        (Clock(30, 60), 60, 45, 45),
        (Clock(None, 60, 5, 120), 10, 40, -30),
        (Clock(10, 60, None, 120), -30, 15, -35),
        (Clock(None, 60, 5), 1, 1.3, 0),
    ],
)
def test_a_turn_spends_its_own_time_then_the_bank_then_overtime(clock, bank, spent, left):
    assert clock.bank_after(bank, clock.allowance(bank) - spent, has_moved=True) == left


def test_an_empty_bank_loses_a_rated_game_once(host, member):
    game = make_game([host, member], clock=Clock(None, 60, 5), is_rated=True)
    late = to_move(game)
    assert think(game, 20) == approx(45, abs=2)
    think(game, 1)
    assert seconds_left(game) == approx(45, abs=3)
    age(game, 46)
    tick(game)
    tick(game)
    seat = game.seats.get(user=late)
    assert (game.status, game.version, seat.result) == ("finished", 4, "loss")
    assert game.banks[seat.number] == 0
    assert game.moves.get(number=3).action["cause"] == "time"
    assert Rating.objects.get(user=late).points < 1500
    frames = replays.frames(Table.load(game.pk), Viewer(None))
    assert [round(each["banks"][seat.number], -1) for each in frames[::4]] == [60, 0]


def test_at_a_table_of_three_the_others_play_on(host, member, outsider):
    game = make_game([host, member, outsider], clock=Clock(None, 60))
    [late] = game.waiting_on
    age(game, 61)
    tick(game)
    assert (game.status, game.state["out"]) == ("playing", [late])
    assert seconds_left(game) == approx(60, abs=2)


def test_a_challenge_out_of_turn_earns_nothing_and_the_defence_is_timed(host, member, outsider):
    game = make_game([host, member, outsider], clock=Clock(None, 60, 10))
    defender = to_move(game)
    think(game, 0)
    [third] = {host, member, outsider} - {defender, to_move(game)}
    assert think(game, 20, third, type="challenge") == approx(40, abs=2)
    assert game.banks[game.seats.get(user=third).number] == 60
    assert think(game, 30, defender, type="concede") == approx(50, abs=3)


def test_a_resignation_out_of_turn_does_not_charge_the_turn_twice(host, member, outsider):
    game = make_game([host, member, outsider], clock=Clock(None, 60))
    think(game, 20, not_to_move(game), type="resign")
    assert think(game, 10) == approx(30, abs=2)


def test_a_pause_an_outage_and_a_look_up_cost_no_bank(host, member, monkeypatch):
    game = make_game([host, member], options={"min_length": 3}, clock=Clock(None, 60))
    interventions.set_paused(game.pk, True)
    age(game, 500)
    interventions.set_paused(game.pk, False)
    assert think(game, 10) == approx(50, abs=2)

    age(game, 510)
    Pulse.objects.create(pk=1, at=timezone.now() - timedelta(seconds=500))
    # This move gets in before the timers have noticed the outage.
    assert think(game, 0) == approx(50, abs=2)
    timers.tick()
    assert seconds_left(game) == approx(50, abs=3)

    def slow_fetch(*args, now=timezone.now, clock=time.time):
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(seconds=20))
        monkeypatch.setattr(time, "time", lambda: clock() + 20)
        return {"valid": False}

    Pulse.objects.all().delete()
    monkeypatch.setattr(KINDS["pwuca"], "fetch", slow_fetch)
    assert think(game, 0) == approx(50, abs=4)


def test_a_computer_player_never_loses_on_time(host):
    players = [Player(host, "A"), Player.bot(1)]
    game = start_game(KINDS["pwuca"], {}, players, host, clock=Clock(None, 60))
    if game.waiting_on == [0]:
        think(game, 0)
    age(game, 100)
    tick(game)
    assert (game.status, game.banks[1]) == ("playing", 60)


def test_overtime_is_paid_at_the_end_and_shows_in_replay_and_gcg(host, member):
    game = make_game([host, member], "crossword", clock=Clock(None, 60, None, 180))
    [slow] = game.waiting_on
    assert think(game, 125, type="pass") == approx(-65, abs=2)
    assert game.state["scores"] == [0, 0]
    while game.is_playing:
        think(game, 0, type="pass")
    *_, before, penalty = game.last_move["events"]
    assert (penalty["type"], penalty["seat"], penalty["score"]) == ("time_penalty", slow, -20)
    assert before["type"] == "rack_lost"
    assert game.seats.get(number=slow).score == penalty["total"]
    table = Table.load(game.pk)
    assert list(replays.states(table, replays.stored_moves(game)))[-1] == table.state
    text = records.export(table)
    assert f"(time) -20 {penalty['total']}\n" in text
    assert not records.open_record(text.encode())[1].mismatches


def test_the_end_of_overtime_loses(host, member):
    game = make_game([host, member], "crossword", clock=Clock(None, 60, None, 60))
    [slow] = game.waiting_on
    age(game, 115)
    tick(game)
    assert game.is_playing
    age(game, 6)
    tick(game)
    assert game.seats.filter(number=slow, result="loss", score=-10).exists()
    assert not records.open_record(records.export(Table.load(game.pk)).encode())[1].mismatches


def test_a_bank_of_days_makes_a_slow_game(host, member):
    slow = make_game([host, member], clock=Clock(6 * HOUR, 3 * DAY))
    live = make_game([host, member], clock=Clock(None, 900))
    assert list(Game.objects.live()) == [live]
    assert pace.slow_allowance(slow, 0) == timedelta(hours=156)
    assert think(slow, 7 * HOUR) == approx(71 * HOUR, abs=2)


def send(user, method, path, **body):
    return getattr(client_of(user), method)(f"/api/v1{path}", body, "application/json").json()


@pytest.mark.parametrize("route", ["/lobbies", "/challenges"])
@pytest.mark.parametrize(
    "terms",
    [
        {"game": "wheel", "bank_seconds": 60},
        {"game": "pwuca", "bank_seconds": 60, "overtime_seconds": 60},
        {"game": "pwuca", "increment_seconds": 2},
    ],
)
def test_a_clock_that_the_game_cannot_take_is_refused(host, route, terms):
    assert send(host, "post", route, **terms)["error"]["code"] == "bad_clock"


def test_a_challenge_and_its_rematch_keep_the_clock(host, member):
    clock = Clock(30, 900, 2, 60)
    made = send(host, "post", "/challenges", game="crossword", to="member", **vars(clock))
    assert vars(clock).items() <= made.items()
    game = Game.objects.get(pk=send(member, "post", f"/challenges/{made['id']}/accept")["game_id"])
    act(game, host, "resign")
    for user in (host, member):
        again = send(user, "post", f"/lobbies/{game.lobby_link.lobby.code}/rematch")
    rematch = Game.objects.get(pk=again["game_id"])
    assert (game.clock, rematch.clock, rematch.banks) == (clock, clock, [900, 900])


def test_a_lobby_drops_what_its_next_game_does_not_take(host):
    path = f"/lobbies/{make_lobby(host, game='crossword', **vars(Clock(30, 900, 2, 60))).code}"
    for change, left in [({"game": "pwuca"}, Clock(30, 900, 2)), ({"game": "wheel"}, Clock(30))]:
        assert vars(left).items() <= send(host, "patch", path, **change).items()


@pytest.mark.parametrize(
    ("data", "clock"),
    [
        ({"clock": "0-900-0-60", "turn_seconds": "5"}, Clock(None, 900, None, 60)),
        ({"clock": "", "turn_seconds": "5"}, Clock()),
        ({"clock": "custom", "bank_seconds": "77"}, Clock(None, 77)),
        ({"turn_seconds": "45"}, Clock(45)),
        ({"clock": "custom", "overtime_seconds": "60"}, None),
        ({"clock": "nonsense"}, None),
    ],
)
def test_the_form_takes_the_menu_or_the_parts(data, clock):
    form = ClockForm(data, kind=KINDS["crossword"])
    assert (form.chosen_clock() if form.is_valid() else None) == clock
