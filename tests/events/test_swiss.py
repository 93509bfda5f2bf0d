import random
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.guests import merge_guest
from accounts.leaving import delete_account, export
from dictionary import lists
from events import entering, organising, results, rounds, timetable
from events.models import Entrant, Event
from games.models import Game, Pulse, Seat
from games.play import timers
from games.tables.access import watchable
from pwuca_core.refusals import Refusal
from tests.support.events import (
    going,
    make_event,
    play_round,
    players_of,
    points,
    settle,
    started_event,
    wait,
)
from tests.support.factories import GuestFactory, UserFactory, act, client_of, make_list

pytestmark = pytest.mark.django_db
MINUTE = timedelta(minutes=1)


def refused(code, function, *args):
    with pytest.raises(Refusal) as caught:
        function(*args)
    assert caught.value.code == code


def show_up(game, *users):
    seats = Seat.objects.filter(game=game, user__in=users or players_of(game))
    seats.update(seen_at=timezone.now())


@pytest.mark.parametrize("game", ["pwuca", "crossword"])
def test_a_swiss_runs_to_its_podium_and_the_first_named_moves_first(host, game):
    event, _users = started_event(host, 5, game=game, rounds=3)
    for number in (1, 2, 3):
        assert event.round == number
        assert [each.waiting_on for each in going(event)] == [[0], [0]]
        first, second = players_of(going(event)[0])
        assert f"Round {number} has begun: you play {second}" in map(str, first.notices.all())
        play_round(event)
    assert event.is_finished and sum(points(event).values()) == 9
    winner = event.entrants.filter(place=1).first().user
    assert "Podiums" in client_of(None).get(f"/players/{winner.username}").text
    assert event.code not in client_of(None).get(f"/players/{winner.username}").text


def test_starting_needs_the_organiser_and_three_players(host):
    event, users = make_event(host, 2)
    refused("not_organiser", organising.start, event, users[0])
    refused("player_count", organising.start, event, host)
    entering.join(event, host)
    stale = Event.objects.get(pk=event.pk)
    organising.start(event, host)
    organising.start(stale, host)
    assert (settle(event).rounds, event.tables.count(), Game.objects.count()) == (3, 2, 1)
    refused("started", organising.start, event, host)


def test_rounds_start_after_the_break_or_by_hand(host):
    event, _users = started_event(host, break_seconds=120)
    assert play_round(event).round == 1 and event.due_at == timetable.next_round_at(event)
    assert wait(event, 2 * MINUTE).round == 2
    Event.objects.update(break_seconds=None)
    assert wait(play_round(event), timedelta(days=1)).round == 2
    organising.start(event, host)
    assert len(going(event)) == 2


def test_it_starts_at_its_time_or_is_called_off(host, django_capture_on_commit_callbacks):
    soon = timezone.now() + 30 * MINUTE
    event, users = make_event(host, 3, starts_at=soon)
    with django_capture_on_commit_callbacks(execute=True):
        assert wait(event, 21 * MINUTE).status == "open"
    assert "starts at" in str(users[0].notices.get())
    assert wait(event, 10 * MINUTE).round == 1
    empty, _users = make_event(host, 2, starts_at=soon)
    assert wait(empty, 31 * MINUTE).status == "open"
    assert wait(empty, timedelta(days=1)).is_finished and not empty.round


def test_late_entry_gives_one_half_point_during_the_first_half(host, member, outsider):
    event, _users = started_event(host, 4, rounds=4)
    play_round(event)
    entering.join(event, member)
    entering.leave(event, member)
    entering.join(event, member)
    assert points(event)[member] == 0.5
    play_round(event)
    assert member in [user for game in going(event) for user in players_of(game)]
    refused("entry_closed", entering.join, event, outsider)


def test_a_no_show_forfeits_and_is_unpaired_until_they_return(host):
    event, _users = started_event(host, 6, rounds=4, break_seconds=None)
    both, one, neither = going(event)
    came, absent = players_of(one)
    show_up(both), show_up(one, came)
    assert len(going(wait(event, MINUTE))) == 3
    assert going(wait(event, MINUTE)) == [both]
    assert [points(event)[user] for user in (came, absent, *players_of(neither))] == [1, 0, 0, 0]
    assert event.entrants.filter(status="absent").count() == 3
    organising.start(play_round(event), host)
    assert not event.tables.filter(round=2).of(event.entrants.get(user=absent))
    entering.join(event, absent)
    organising.start(play_round(event), host)
    assert event.tables.filter(round=3).of(event.entrants.get(user=absent))


def test_a_program_that_waits_for_its_first_turn_is_no_no_show(host):
    event, _users = started_event(host, 3, break_seconds=None)
    [game] = going(event)
    absent, waiting = players_of(game)
    client_of(waiting).get(f"/api/v1/games/{game.pk}")
    assert not any(seat.is_present for seat in Seat.objects.all())
    assert wait(event, 3 * MINUTE).entrants.get(status="absent").user == absent
    assert points(event)[waiting] == 1


def test_a_no_show_whose_short_clock_runs_out_is_unpaired_too(host):
    event, _users = started_event(host, 4, bank_seconds=5, break_seconds=None)
    game = going(event)[0]
    Game.objects.filter(pk=game.pk).update(deadline=timezone.now() - MINUTE)
    timers.tick()
    absent, other = players_of(game)
    assert settle(event).entrants.get(status="absent").user == absent
    assert points(event)[other] == 1


def test_a_round_ends_in_bounded_time_with_the_leader_winning(host):
    event, _users = started_event(host, 4, rounds=1, is_rated=True)
    led, idle = going(event)
    first, second = players_of(led)
    act(led, first, "letter", letter="q")
    act(led, second, "letter", letter="q")
    act(led, first, "challenge")
    act(led, second, "concede")
    show_up(idle)
    assert not wait(event, timetable.longest_round(event.clock) - MINUTE).is_finished
    assert wait(event, MINUTE).is_finished and not going(event)
    assert [points(event)[user] for user in (first, second, *players_of(idle))] == [1, 0, 0, 1]
    assert first.ratings.get().points > 1500


def test_an_outage_forfeits_nobody(host):
    event, _users = started_event(host)
    Event.objects.update(dealt_at=timezone.now() - 10 * MINUTE)
    Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now() - 9.5 * MINUTE})
    timers.forgive_downtime()
    assert len(going(settle(event))) == 2
    assert not going(wait(event, 2 * MINUTE))


@pytest.mark.parametrize("game", ["fiveletters", "wheel"])
def test_a_rounds_tables_share_their_words_and_keep_them_secret(host, game):
    event, _users = started_event(host, 6, game=game, is_public=True, break_seconds=None)
    done, also_done, last = going(event)
    assert (done.material, done.seed) == (last.material, last.seed)
    for each in (done, also_done):
        for user in players_of(each):
            if Game.objects.get(pk=each.pk).is_playing:
                act(each, user, "resign")
    settle(event)
    for user in (None, host, players_of(last)[0]):
        refused("round_secret", watchable, done.pk, user, done.share_key)
    assert watchable(last.pk, players_of(done)[0])
    organising.end_early(event, host)
    assert watchable(done.pk, None)


def test_a_private_events_boards_open_for_its_people_and_its_links(host, outsider):
    event, users = started_event(host)
    game = going(event)[0]
    assert all(watchable(game.pk, user) for user in (host, *users))
    refused("unknown_game", watchable, game.pk, outsider)
    assert game.watch_key in client_of(None).get(event.get_absolute_url()).text
    assert event.code not in client_of(outsider).get(game.watch_url()).text


def test_each_act_of_the_organiser_is_done_once_and_shown(host):
    event, users = started_event(host, 4, rounds=1, break_seconds=None)
    gone, stays = players_of(going(event)[0])
    entrant = event.entrants.get(user=gone)
    for _twice in range(2):
        organising.withdraw(event, host, entrant.pk)
        organising.announce(event, host, "<b>Tea</b> at 100%")
    assert points(settle(event))[stays] == 1
    refused("removed", entering.join, event, gone)
    table = event.tables.undecided().get()
    refused("undecided", organising.correct, event, host, table.pk, "0-1")
    assert play_round(event).is_finished
    for _twice in range(2):
        organising.correct(event, host, table.pk, "0-1")
    assert event.entrants.get(pk=table.second_id).place == 1
    for _twice in range(2):
        organising.add_round(event, host, 2)
    organising.start(settle(event), host)
    assert event.round == 2 and not event.entrants.exclude(place=None)
    for _twice in range(2):
        organising.end_early(event, host)
    assert settle(event).is_finished and not going(event)
    page = client_of(users[0]).get(event.get_absolute_url()).text
    assert [page.count(str(act)) for act in event.acts.exclude(kind="announced")] == [1, 1, 1, 1]
    assert "&lt;b&gt;Tea&lt;/b&gt; at 100%" in page and "1–0 → 0–1" in page


def test_an_organiser_cannot_decide_a_rated_game(host):
    event, _users = started_event(host, [host, *UserFactory.create_batch(3)], is_rated=True)
    game = Game.objects.get(seats__user=host)
    rival = next(user for user in players_of(game) if user != host)
    organising.withdraw(event, host, event.entrants.get(user=rival).pk)
    organising.end_early(settle(event), host)
    assert game in going(event) and not host.ratings.exists()


def test_guests_enter_only_unrated_events_under_names_of_their_own(host):
    rated, _users = make_event(host, is_rated=True)
    refused("account_needed", entering.join, rated, GuestFactory())
    event, _users = make_event(host, [GuestFactory(guest_name="Ana")])
    refused("name_taken", entering.join, event, GuestFactory(guest_name="ana"))
    refused("account_needed", make_event, GuestFactory())


def test_an_entry_follows_a_guest_and_goes_nameless_with_an_account(host, member):
    guest = GuestFactory()
    event, _users = started_event(host, [guest, *UserFactory.create_batch(3)], break_seconds=None)
    organising.announce(event, host, "Hello")
    merge_guest(guest, member)
    assert export(member)["events_entered"][0]["format"] == "swiss"
    assert export(host)["event_acts"][0]["text"] == "Hello"
    delete_account(member), delete_account(host)
    assert sum(points(settle(event)).values()) == 1 and not event.acts.exists()
    assert "Deleted player" in client_of(None).get(event.get_absolute_url()).text
    assert wait(play_round(event), MINUTE).round == 2


def test_a_deleted_list_ends_the_event_and_says_why(host):
    word_list = make_list(host, "otter\tA river hunter\nheron\tA tall wader")
    event, _users = started_event(host, game="wheel", options={"topic": word_list.key})
    assert word_list.key not in client_of(None).get(f"/api/v1/events/{event.code}").text
    lists.delete_lists([word_list])
    assert play_round(event).is_finished and event.acts.get().kind == "undealt"


def test_a_crash_while_dealing_is_made_good(host, monkeypatch):
    event, _users = make_event(host, 12)
    rounds.pair(event)
    start, calls = rounds.start_game, iter(range(99))
    monkeypatch.setattr(
        rounds, "start_game", lambda *a, **k: start(*a, **k) if next(calls) != 5 else 1 / 0
    )
    with pytest.raises(ZeroDivisionError):
        settle(event)
    assert client_of(host).get(f"/api/v1/events/{event.code}").json()["round"] == 0
    assert Game.objects.count() == 4
    assert len(going(settle(event))) == Game.objects.count() == 6


@pytest.mark.parametrize("seed", range(6))
def test_random_events_keep_their_books(host, seed):
    rng = random.Random(seed)
    event, users = started_event(host, rng.randint(3, 8), rounds=rng.randint(2, 4))
    for _step in range(200):
        if event.is_finished:
            break
        games, user, chance = going(event), rng.choice(users), rng.random()
        try:
            if chance < 0.6:
                game = rng.choice(games)
                act(game, rng.choice(players_of(game)), "resign")
                results.on_game_end(game)  # And again, as it settles.
            elif chance < 0.7:
                users.append(UserFactory())
                entering.join(event, users[-1])
            elif chance < 0.78:
                entering.leave(event, user)
            elif chance < 0.9:
                entering.join(event, user)
            elif chance < 0.95:
                organising.withdraw(event, host, rng.choice(event.entrants.all()).pk)
            else:
                for game in games[1:]:
                    show_up(game)
                wait(event, 3 * MINUTE)
        except Refusal as refusal:
            assert refusal.code in ("entry_closed", "removed")
        settle(event)
    assert event.is_finished and not going(event)
    tables = list(event.tables.all())
    seats = Counter((t.round, each) for t in tables for each in (t.first_id, t.second_id) if each)
    assert set(seats.values()) == {1} and all(table.basis for table in tables)
    assert Game.objects.count() == sum(bool(table.second_id) for table in tables)
    for table in (each for each in tables if each.basis == "played"):
        won = [seat.result == "win" for seat in table.game.seats.all()]
        assert [table.first_points, table.second_points] == won
    assert sum(points(event).values()) == sum(t.first_points + t.second_points for t in tables)
    assert not Entrant.objects.filter(place__gt=3)
