"""Hearing that a game has ended. The listeners write notices, so what committed can be counted."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Notice
from games.models import Ending
from games.play import endings, interventions
from pwuca_site import background
from tests.support.factories import act, make_game, to_move

troubles = []


def hear(game):
    Notice.objects.create(user=game.seats.first().user, message=f"{game.pk} {game.status}")


def hear_with_trouble(game):
    Notice.objects.create(user=game.seats.first().user, message=f"{game.pk} in the end")
    if troubles:
        raise troubles.pop()


def heard():
    return sorted(Notice.objects.values_list("message", flat=True))


def let_the_lease_run_out():
    Ending.objects.update(due_at=timezone.now())


@pytest.fixture
def listen(settings):
    def name(*listeners):
        settings.PWUCA_GAME_END_LISTENERS = [f"{__name__}.{each.__name__}" for each in listeners]

    yield name
    troubles.clear()


@pytest.fixture
def game(host, member):
    return make_game([host, member])


def test_a_finished_and_an_abandoned_game_are_each_heard_once(listen, game, host, member):
    listen(hear)
    act(game, to_move(game), "letter", letter="q")
    assert not Ending.objects.exists()
    act(game, host, "resign")
    interventions.abort((other := make_game([host, member])).pk, "host")
    assert heard() == []
    endings.tell_listeners()
    let_the_lease_run_out()
    endings.tell_listeners()
    assert heard() == sorted([f"{game.pk} finished", f"{other.pk} abandoned"])


def test_an_end_that_was_rolled_back_is_not_heard(listen, game):
    listen(hear)
    with transaction.atomic():
        interventions.abort(game.pk, "host")
        transaction.set_rollback(True)
    endings.tell_listeners()
    assert heard() == []


def test_a_failing_listener_holds_up_no_other_and_is_called_again(listen, game, host, member):
    listen(hear_with_trouble, hear)
    troubles.append(RuntimeError())
    for each in (game, make_game([host, member])):
        act(each, host, "resign")
    endings.tell_listeners()
    endings.tell_listeners()
    assert len(heard()) == 3 and f"{game.pk} in the end" not in heard()
    let_the_lease_run_out()
    endings.tell_listeners()
    assert len(heard()) == 4 and not Ending.objects.exists()


def test_a_process_that_stops_in_a_listener_leaves_it_to_the_next(listen, game, host):
    listen(hear_with_trouble)
    troubles.append(SystemExit())
    act(game, host, "resign")
    with pytest.raises(SystemExit):
        endings.tell_listeners()
    assert heard() == []
    let_the_lease_run_out()
    endings.tell_listeners()
    assert heard() == [f"{game.pk} in the end"]


def test_two_that_both_hold_a_claim_commit_once(transactional_db, listen, game, host, monkeypatch):
    listen(hear)
    act(game, host, "resign")
    tell, both, claimed = endings._tell, threading.Barrier(2, timeout=20), threading.Event()

    def tell_together(ending):
        claimed.set()
        both.wait()
        tell(ending)

    def tick():
        endings.tell_listeners()
        connection.close()

    monkeypatch.setattr(endings, "_tell", tell_together)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(tick)
        assert claimed.wait(20)
        let_the_lease_run_out()
        pool.submit(tick).result()
        slow.result()
    assert heard() == [f"{game.pk} finished"] and not both.broken


def test_with_no_listener_nothing_is_stored_or_polled(listen, game, host):
    listen()
    act(game, host, "resign")
    assert not Ending.objects.exists()
    assert endings.tell_listeners not in dict(map(reversed, background.jobs()))
    listen(hear)
    assert endings.tell_listeners in dict(map(reversed, background.jobs()))
