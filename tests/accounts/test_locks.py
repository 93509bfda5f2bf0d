"""Pairs of changes that meet, with one stopped at each of its locks and writes in turn."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from accounts.guests import merge_guest, name_guest
from accounts.leaving import delete_account
from accounts.models import User
from games import people
from games.archive import totals
from games.models import DELETED_NAME, Game, Move, Seat
from lobbies import chat, hosting, membership
from lobbies.models import Lobby, Member, Message
from moderation import actions
from pwuca_core.refusals import Refusal
from pwuca_site.pruning import prune
from tests.support.factories import (
    GuestFactory,
    UserFactory,
    act,
    make_game,
    make_lobby,
    make_moderator,
    to_move,
)

# SQLite has one lock, which a transaction takes as it begins, so one meeting there is enough.
STOPS = None if connection.vendor == "postgresql" else 1


def is_anyone_waiting():
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return bool(cursor.fetchone())


def meet(first, second, stop):
    """Stop `first` after that many of its locks and writes, until `second` ends or waits for it.

    False if `first` has fewer.
    """
    stopped, go_on, steps = threading.Event(), threading.Event(), itertools.count(1)

    def stopping(execute, sql, params, *args):
        result = execute(sql, params, *args)
        may_lock = sql.startswith(("UPDATE", "DELETE", "WITH")) or " FOR " in sql
        has_locked = sql.startswith("INSERT") or (may_lock and args[-1]["cursor"].rowcount)
        if has_locked and next(steps) == stop:
            stopped.set()
            assert go_on.wait(30)
        return result

    def run(change, wrapper=lambda execute, *args: execute(*args)):
        try:
            connection.ensure_connection()
            with connection.execute_wrapper(wrapper):
                change()
        except Refusal:
            pass
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        one = pool.submit(run, first, stopping)
        while not (stopped.wait(0.005) or one.done()):
            pass
        other = pool.submit(run, second)
        while not (other.done() or one.done() or is_anyone_waiting()):
            time.sleep(0.005)
        go_on.set()
        one.result(), other.result()
    return stopped.is_set()


def each_meeting(build, first, second):
    """A new world after each way in which the two can meet."""
    for one, other in [(first, second), (second, first)]:
        for stop in itertools.islice(itertools.count(1), STOPS):
            world = build()
            has_met = meet(lambda w=world, f=one: f(w), lambda w=world, f=other: f(w), stop)
            assert has_met or stop > 1
            yield world
            if not has_met:
                break


def fresh(row):
    """As another request would have loaded it."""
    return type(row)._base_manager.filter(pk=row.pk).first() or row


def moderate(world, name, target):
    actions.perform(
        world.moderator, name, fresh(target), actions.Order("Because", name=f"owl{target.pk}")
    )


def table(is_started=True, **setup):
    host, member, guest = UserFactory(), UserFactory(), GuestFactory()
    lobby = make_lobby(host, member, guest, **setup)
    game = hosting.start(lobby, host) if is_started else None
    account, moderator = UserFactory(), make_moderator()
    return SimpleNamespace(**locals())


CHANGES = {
    "delete": lambda w: delete_account(fresh(w.member)),
    "delete host": lambda w: delete_account(fresh(w.host)),
    "leave": lambda w: membership.leave(w.lobby, w.guest),
    "resign": lambda w: act(fresh(w.game), w.member, "resign"),
    "ban": lambda w: moderate(w, "ban", w.member),
    "rename": lambda w: moderate(w, "rename", w.member),
    "close": lambda w: moderate(w, "close", w.lobby),
    "merge": lambda w: merge_guest(fresh(w.guest), fresh(w.account)),
    "end": lambda w: hosting.end_game(w.lobby, w.host),
    "chat": lambda w: chat.say(w.lobby, w.member, "key", "Bye"),
}


@pytest.mark.parametrize(
    "pair",
    [
        *(("delete", other) for other in ("leave", "delete host", "resign", "close", "chat")),
        *(("ban", "leave"), ("rename", "resign"), ("merge", "end"), ("merge", "leave")),
    ],
    ids="+".join,
)
def test_changes_at_one_table_never_deadlock(transactional_db, pair):
    for world in each_meeting(table, *map(CHANGES.get, pair)):
        if "delete" in pair:
            assert not User.objects.filter(pk=world.member.pk).exists()
            assert world.game.seats.get(number=1).name == DELETED_NAME
        if "merge" in pair:
            assert world.game.seats.get(number=2).user == world.account
            assert not world.guest.memberships.exists()
        if "ban" in pair:
            assert [each.user for each in world.lobby.members.active()] == [world.host]


def waiting_table():
    return table(is_started=False)


def start(world):
    hosting.start(world.lobby, world.host)


def test_a_guest_who_signs_in_as_the_host_starts_keeps_the_seat(transactional_db):
    for world in each_meeting(waiting_table, start, CHANGES["merge"]):
        seat = fresh(world.lobby).game.seats.get(number=2)
        assert (seat.user, seat.name) == (world.account, world.account.name)


def test_a_guest_who_changes_name_as_the_host_starts_plays_under_the_new(transactional_db):
    for world in each_meeting(waiting_table, start, lambda w: name_guest(w.guest, "Owl")):
        assert fresh(world.lobby).game.seats.get(number=2).name == "Owl"


def test_one_who_is_deleted_as_the_host_starts_is_not_waited_for(transactional_db):
    for world in each_meeting(waiting_table, start, CHANGES["delete"]):
        game = fresh(world.lobby).game
        if game.seats.count() == 3:
            assert game.moves.filter(seat=1, action__type="resign").exists()
            assert game.seats.get(number=1).name == DELETED_NAME


def test_what_a_guest_begins_while_signing_in_is_not_left_behind(transactional_db):
    def begin(world):
        membership.join(make_lobby(world.host), world.guest)
        make_game([world.guest], "fiveletters")

    for world in each_meeting(waiting_table, CHANGES["merge"], begin):
        assert not world.guest.seats.exists() and not world.guest.memberships.exists()


def test_a_ban_that_ends_two_rated_games_meets_a_third_ending(transactional_db):
    def build():
        low, high, member = UserFactory.create_batch(3)
        pairs = [[low, high], [member, low], [member, high]]
        game, *_ = [make_game(pair, is_rated=True) for pair in pairs]
        return SimpleNamespace(low=low, member=member, game=game, moderator=make_moderator())

    for world in each_meeting(build, CHANGES["ban"], lambda w: act(w.game, w.low, "resign")):
        assert world.low.ratings.get().games == 2


def played_table():
    """Each has totals that hold one game, and a second has yet to be counted."""
    world = SimpleNamespace(member=UserFactory(), guest=GuestFactory(), account=UserFactory())
    for is_counted in (True, False):
        act(make_game([world.guest, world.member]), world.member, "resign")
        for user in vars(world).values() if is_counted else ():
            totals.of(user)
    return world


@pytest.mark.parametrize(
    "other", [CHANGES["merge"], lambda w: totals.of(w.guest)], ids=["merge", "count"]
)
def test_a_game_is_counted_once_whatever_meets_the_counting(transactional_db, other):
    for world in each_meeting(played_table, lambda w: totals.of(w.member), other):
        winner = world.guest if world.guest.seats.exists() else world.account
        assert totals.tally_of(winner, "pwuca").results == {"win": 2}
        met = totals.rivalries_of(world.member)
        assert [(row["rival"], row["behind"]) for row in met] == [(winner.pk, 2)]


def test_pruning_a_guest_meets_a_change_to_their_lobby(transactional_db):
    def build():
        world, long_ago = waiting_table(), timezone.now() - timedelta(days=400)
        User.objects.filter(pk=world.guest.pk).update(date_joined=long_ago)
        Member.objects.filter(user=world.guest).update(seen_at=long_ago)
        return world

    def shuffle(world):
        hosting.rearrange(world.lobby, world.host, "shuffle")

    for world in each_meeting(build, lambda _: prune(), shuffle):
        assert not User.objects.filter(pk=world.guest.pk).exists()


def test_a_long_history_changes_hands_and_goes_a_little_at_a_time(db, monkeypatch):
    monkeypatch.setattr(people, "_GAMES_AT_ONCE", 2)
    monkeypatch.setattr(people, "_ROWS_AT_ONCE", 2)
    monkeypatch.setattr("lobbies.people._MESSAGES_AT_ONCE", 2)
    guest, account, rival = GuestFactory(), UserFactory(), UserFactory()
    both, lobby = make_game([guest, account]), make_lobby(rival, guest)
    for number in range(7):
        act(make_game([guest, rival]), guest, "resign")
        chat.say(lobby, guest, str(number), "Again")
    going = make_game([guest, rival])
    most = 0

    def counting(execute, *args):
        nonlocal most
        result = execute(*args)
        if args[0].startswith(("UPDATE", "DELETE")):
            most = max(most, args[-1]["cursor"].rowcount)
        return result

    with connection.execute_wrapper(counting):
        merge_guest(guest, account)
        assert [seat.game for seat in guest.seats.all()] == [both]
        assert account.seats.filter(name=account.name).count() == 9
        assert account.moves.count() == account.chat_messages.count() == 7
        assert to_move(going) in (account, rival)
        delete_account(account)
    assert most == 2
    assert Seat.objects.filter(name=DELETED_NAME).count() == 9
    assert not (Move.objects.exclude(user=None) or Message.objects.all() or Game.objects.playing())
    assert Lobby.objects.get().members.count() == 1
