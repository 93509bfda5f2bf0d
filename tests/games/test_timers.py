from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.kinds.base import Player
from games.kinds.pwuca import kind
from games.models import SLOW_SECONDS, Game, Pulse
from games.play import absence, interventions, timers
from games.play.starting import start_game
from pwuca_core.refusals import Refusal
from tests.support.factories import UserFactory, act, make_game, to_move


def age(game, seconds):
    """As if that much time had passed for the game, with the server running."""
    times = ["deadline", "turn_started_at", "seen_at", "paused_at"]
    Game.objects.filter(pk=game.pk).update(**{t: F(t) - timedelta(seconds=seconds) for t in times})
    game.moves.update(played_at=F("played_at") - timedelta(seconds=seconds))
    game.refresh_from_db()
    if game.warning:
        game.warning["ends_at"] -= seconds
        game.save()


def tick(game):
    Pulse.objects.update(at=timezone.now())
    timers.tick()
    game.refresh_from_db()


def seconds_left(game):
    game.refresh_from_db()
    return (game.deadline - timezone.now()).total_seconds()


def test_a_clock_expires_once_and_the_next_turn_gets_a_fresh_one(host, member):
    game = make_game([host, member], turn_seconds=300)
    [late] = game.waiting_on
    age(game, 290)
    tick(game)
    assert game.version == 0
    age(game, 11)
    tick(game)
    tick(game)
    assert (game.version, game.state["penalties"][late]) == (1, 1)
    assert seconds_left(game) > 280


def test_time_that_the_server_was_down_is_given_back_once(host, member):
    game = make_game([host, member], turn_seconds=300)
    age(game, 5100)
    Pulse.objects.create(pk=1, at=timezone.now() - timedelta(seconds=5000))
    timers.tick()
    timers.tick()
    timers.abandon_deserted_games()
    assert 180 < seconds_left(game) < 201
    assert game.version == 0


def test_after_an_outage_there_is_time_to_reconnect(host, member):
    game = make_game([host, member], turn_seconds=30)
    age(game, 89)
    Pulse.objects.create(pk=1, at=timezone.now() - timedelta(seconds=60))
    timers.tick()
    assert 5 < seconds_left(game) <= 10


def set_clock(monkeypatch, seconds, real=timezone.now):
    monkeypatch.setattr(timezone, "now", lambda: real() + timedelta(seconds=seconds))


def test_a_system_clock_that_is_set_back_adds_nothing_to_any_turn(host, member, monkeypatch):
    running, paused, moved = (make_game([host, member], turn_seconds=300) for _ in range(3))
    age(running, 100)
    interventions.set_paused(paused.pk, True)
    soon = timezone.now() + timedelta(seconds=5)
    Game.objects.filter(pk=running.pk).update(held_until=soon, bot_due_at=soon)
    running.seats.update(seen_at=timezone.now())
    timers.tick()
    Pulse.objects.update(at=timezone.now())
    set_clock(monkeypatch, -3600)
    act(moved, to_move(moved), "letter", letter="a")
    timers.tick()
    timers.tick()
    timers.abandon_deserted_games()
    interventions.set_paused(paused.pk, False)
    assert 180 < seconds_left(running) < 201
    assert all(280 < seconds_left(game) < 301 for game in (paused, moved))
    assert running.held_until == running.bot_due_at < timezone.now() + timedelta(seconds=6)
    set_clock(monkeypatch, -3500)
    assert not any(seat.is_present for seat in running.seats.all())


def test_two_machines_whose_clocks_differ_a_little_change_no_turn(host, member, monkeypatch):
    game = make_game([host, member], turn_seconds=300)
    deadline = game.deadline
    start = timezone.now()
    Pulse.objects.create(pk=1, at=start + timedelta(seconds=3))
    for second in range(10):
        for ahead in (3, 0):
            set_clock(monkeypatch, second + ahead, lambda: start)
            timers.tick()
    game.refresh_from_db()
    assert game.deadline == deadline


def test_no_clock_expires_on_a_pulse_that_an_outage_overtook(host, member, monkeypatch):
    game = make_game([host, member], turn_seconds=30)
    age(game, 60)
    Pulse.objects.create(pk=1, at=timezone.now() - timedelta(seconds=50))
    monkeypatch.setattr(timers, "forgive_downtime", lambda: None)
    timers.tick()
    assert not game.moves.exists()


def test_a_computer_player_whose_process_died_is_given_time_to_be_taken_over(host):
    game = start_game(kind, {}, [Player(host, "A"), Player.bot(1)], host, turn_seconds=5)
    if game.waiting_on == [0]:
        act(game, host, "letter", letter="a")
    for seconds, letters in [(15, 0), (25, 1)]:
        age(game, seconds)
        tick(game)
        assert game.state["penalties"] == [0, letters]


def test_a_clock_does_not_expire_during_a_look_up(host, member, monkeypatch):
    game = make_game([host, member], turn_seconds=300)
    for letter in "qqq":
        act(game, to_move(game), "letter", letter=letter)
    age(game, 296)
    fetch = kind.fetch

    def slow_fetch(*args):
        Game.objects.update(deadline=timezone.now() - timedelta(seconds=1))
        tick(game)
        return fetch(*args)

    monkeypatch.setattr(kind, "fetch", slow_fetch)
    assert act(game, to_move(game), "letter", letter="q")["view"]["fragment"] == "qqqq"


def test_one_damaged_game_stops_no_other_clock(host, member):
    damaged, sound = (make_game([host, member], turn_seconds=30) for _ in range(2))
    Game.objects.filter(pk=damaged.pk).update(state={})
    age(damaged, 50)
    age(sound, 40)
    tick(sound)
    assert sound.version == 1


def test_a_pause_stops_the_clock_and_the_moves(host, member):
    game = make_game([host, member], turn_seconds=300)
    age(game, 100)
    interventions.set_paused(game.pk, True)
    age(game, 1000)
    tick(game)
    with pytest.raises(Refusal, match="paused"):
        act(game, to_move(game), "letter", letter="a")
    interventions.set_paused(game.pk, False)
    assert 180 < seconds_left(game) < 201
    assert game.state["penalties"] == [0, 0]


def test_only_a_live_game_is_abandoned_after_an_empty_hour(host, member):
    live, recent = (make_game([host, member], is_public=True) for _ in range(2))
    slow = make_game([host, member], turn_seconds=SLOW_SECONDS)
    keyboard = start_game(kind, {}, [Player(host, "A"), Player(host, "B")], host)
    for game in (live, slow, keyboard):
        age(game, 3700)
    age(recent, 3500)
    timers.abandon_deserted_games()
    assert list(Game.objects.filter(status="abandoned")) == [live]


def test_a_private_game_with_no_clock_or_paused_waits_thirty_days(host, member):
    unclocked = make_game([host, member])
    clocked, paused = (make_game([host, member], turn_seconds=30) for _ in range(2))
    interventions.set_paused(paused.pk, True)
    for days, left in [(29, {unclocked, paused}), (2, set())]:
        for game in (unclocked, clocked, paused):
            age(game, days * SLOW_SECONDS)
        timers.abandon_deserted_games()
        assert set(Game.objects.playing()) == left


class TestAnAbsentPlayer:
    @pytest.fixture
    def game(self, db):
        self.users = UserFactory.create_batch(4)
        game = make_game(self.users)
        self.target = game.waiting_on[0]
        self.others = [user for user in self.users if user != self.users[self.target]]
        game.seats.filter(user__in=self.others).update(seen_at=timezone.now() + timedelta(hours=1))
        return game

    def warn(self, game, wait=31):
        age(game, 61)
        act(game, self.others[0], "warn", target=self.target)
        age(game, wait)

    def test_cannot_be_warned_within_a_minute_or_voted_on_within_the_warning(self, game):
        age(game, 45)
        with pytest.raises(Refusal, match="full minute"):
            act(game, self.others[0], "warn", target=self.target)
        self.warn(game, wait=15)
        with pytest.raises(Refusal, match="not run out"):
            act(game, self.others[0], "vote_absent", choice="skip")

    @pytest.mark.parametrize(
        ("votes", "letters", "is_out"),
        [
            ("skip", 0, False),
            ("skip skip", 1, False),
            ("drop skip", 1, False),
            ("drop drop", 0, True),
        ],
    )
    def test_is_skipped_or_dropped_by_a_majority(self, game, votes, letters, is_out):
        self.warn(game)
        for user, choice in zip(self.others, votes.split(), strict=False):
            act(game, user, "vote_absent", choice=choice)
        assert game.state["penalties"][self.target] == letters
        assert (self.target in game.state["out"]) == is_out

    @pytest.mark.parametrize("how", ["resigns", "goes away"])
    def test_is_skipped_once_the_vote_is_a_majority_of_those_left(self, game, how):
        game.seats.filter(user=self.others[2]).update(seen_at=None)
        self.warn(game)
        act(game, self.others[0], "vote_absent", choice="skip")
        Game.objects.update(seen_at=timezone.now())
        absence.recount_votes()
        assert not game.moves.filter(action__type="timeout").exists()
        if how == "resigns":
            act(game, self.others[1], "resign")
        else:
            game.seats.filter(user=self.others[1]).update(seen_at=None)
        absence.recount_votes()
        absence.recount_votes()
        assert game.moves.filter(action__type="timeout").count() == 1

    def test_is_given_days_after_a_break_unless_the_game_is_public(self, game):
        for is_public, seconds in [(True, 30), (False, 3 * SLOW_SECONDS)]:
            started = timezone.now() - timedelta(hours=9)
            Game.objects.update(started_at=started, is_public=is_public, warning=None)
            self.warn(game, wait=0)
            assert seconds - 20 < game.warning["ends_at"] - timezone.now().timestamp() <= seconds
        assert self.users[self.target].notices.get().link == game.get_absolute_url()

    def test_is_warned_no_longer_for_a_system_clock_that_is_set_back(self, game, monkeypatch):
        self.warn(game)
        Pulse.objects.create(pk=1)
        set_clock(monkeypatch, -3600)
        timers.tick()
        act(game, self.others[0], "vote_absent", choice="skip")
        assert list(game.warning["votes"].values()) == ["skip"]

    def test_needs_no_vote_from_others_who_are_absent_too(self, game):
        game.seats.update(seen_at=None)
        self.warn(game)
        act(game, self.others[0], "vote_absent", choice="drop")
        assert game.state["out"] == [self.target]

    def test_ends_the_warning_by_playing_on_the_version_that_they_last_saw(self, game):
        self.warn(game)
        assert game.position_version == 0
        act(game, self.users[self.target], "letter", letter="a")
        with pytest.raises(Refusal, match="nobody to vote on"):
            act(game, self.others[0], "vote_absent", choice="drop")

    def test_is_left_to_the_clock_where_there_is_one(self, game):
        Game.objects.update(deadline=timezone.now() + timedelta(hours=1))
        with pytest.raises(Refusal, match="clock is running"):
            self.warn(game)
