"""Staying writes no row, coming and going do, and a lost Redis makes nobody absent."""

import time
from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from pwuca_core import presence
from tests.support.clients import Client, open_lobby
from tests.support.factories import make_game
from tests.support.processes import wait_until


def test_rows_are_written_on_coming_and_going_alone(server):
    host, rival = Client(server), Client(server)
    code = open_lobby([host, rival])
    game = host.post(f"/lobbies/{code}/start")["game_id"]
    rows = f"""
        from games.models import Seat
        from lobbies.models import Member
        rows = [model.objects.filter(user={host.id}) for model in (Seat, Member)]
    """

    def ages():
        return server.run(f"""{rows}
        from django.utils import timezone
        result = [(timezone.now() - each.get().seen_at).days for each in rows]
        """)

    with host.socket(f"/ws/games/{game}") as table, host.socket(f"/ws/lobbies/{code}") as lobby:
        table.next("snapshot"), lobby.next("changed")
        assert ages() == [0, 0]
        result = server.run(f"""{rows}
        from datetime import timedelta
        from django.db.models import F
        result = [each.update(seen_at=F("seen_at") - timedelta(days=1)) for each in rows]
        """)
        assert result == [1, 1]
        with rival.socket(f"/ws/games/{game}?presence=1") as watcher:
            assert watcher.next("presence")["seats"] == [0, 1]
        lobby.next("changed")  # The first heartbeat that finds it.
        assert ages() == [1, 1]
    wait_until(lambda: ages() == [0, 0])


def test_a_stamp_outlives_its_process_as_the_time_last_seen(host, member):
    game = make_game([host, member])
    game.seats.update(seen_at=timezone.now() - timedelta(hours=5))
    cache.set(game.seats.first().presence_key, time.time() - 30)
    crashed, gone = presence.looked_up(game.seats.all())
    assert not crashed.is_present and not gone.is_present
    assert (
        timezone.now() - crashed.last_seen < timedelta(hours=1) and gone.last_seen == gone.seen_at
    )


def test_nobody_is_absent_until_redis_has_had_time_to_fill(host, member, settings):
    settings.REDIS_URL = "redis://unused"
    game = make_game([host, member])
    game.seats.filter(number=0).update(seen_at=timezone.now() - timedelta(hours=5))
    for _ask in range(2):
        assert [seat.is_present for seat in game.seats.all()] == [True, False]
    cache.set("presence-since", time.time() - 6)
    assert [seat.is_present for seat in game.seats.all()] == [False, False]
