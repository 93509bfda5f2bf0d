"""Moves that start from the table as a process last had it. They commit for real."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.models import Game
from games.play import interventions
from games.play.playing import Submission, play
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.support.factories import make_game

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def known(host):
    return Table.load(make_game([host, host], turn_seconds=60).pk)


def add(user, known, letter="q", key="first"):
    action = {"type": "letter", "letter": letter}
    sent = Submission(key=key, version=known.game.version, action=action)
    return play(user, known.game.pk, sent, known)


def stored(table):
    return Table.load(table.game.pk)


def test_a_move_reads_nothing_and_stores_what_it_pushes(host, known):
    with CaptureQueriesContext(connection) as queries:
        moved = add(host, add(host, known), "z", "second")
    verbs = [query["sql"].split()[0] for query in queries]
    one_move = (
        ["BEGIN", "UPDATE", "INSERT", "COMMIT"] if connection.vendor == "sqlite" else ["WITH"]
    )
    assert verbs == 2 * one_move
    assert stored(known).position() == moved.position()
    assert list(moved.game.moves.values_list("number", "key")) == [(1, "first"), (2, "second")]
    assert (known.game.version, known.state.fragment) == (0, "")


def test_a_move_that_another_process_overtook_is_stale_unless_it_is_the_same(host, known):
    add(host, known)
    with pytest.raises(Refusal, match="moved on"):
        add(host, known, "z", "second")
    assert add(host, known).state.fragment == "q"
    assert stored(known).game.version == 1


def test_a_key_that_is_taken_changes_nothing(host, known):
    moved = add(host, known)
    with pytest.raises(Refusal, match="already used"):
        add(host, moved, "z")
    assert add(host, moved).game.version == stored(known).game.version == 1


def test_a_change_that_was_no_move_is_not_lost(host, known):
    known.game.seats.update(name="Renamed")
    interventions.note_change([known.game.pk])
    assert add(host, known).position().public["seats"][0]["name"] == "Renamed"


def test_a_held_clock_sends_the_move_to_the_lock(host, known):
    Game.objects.update(held_until=timezone.now() + timedelta(seconds=5))
    with CaptureQueriesContext(connection) as queries:
        assert add(host, known).game.version == 1
    assert any(query["sql"].startswith("SELECT") for query in queries)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"is_banned": True}, "banned"),
        ({"is_active": False}, "signed_out"),
        ({"suspended_until": timezone.now() + timedelta(days=1)}, "suspended"),
    ],
)
def test_someone_who_lost_their_standing_unheard_cannot_move(host, known, change, code):
    User.objects.update(**change)
    with pytest.raises(Refusal) as refused:
        add(host, known)
    assert (refused.value.code, stored(known).game.version) == (code, 0)
