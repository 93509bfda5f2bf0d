"""What the heartbeat asks of the database for the games that a process has open."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.utils import timezone

from games.models import Game, Seat, seat_key
from games.tables.positions import Position
from games.tables.table import Table
from pwuca_core import presence

STAMP_LAG = timedelta(minutes=1)
"""A game's own `seen_at` may be this old while it is attended. It takes an hour to be deserted."""


def stamp_and_compare(
    shown: dict[str, tuple[int, int]], seated: set[tuple[str, int]], asked: Collection[str]
) -> tuple[list[Position], dict[str, list[int]]]:
    """Stamp the seats that are here. Give the positions that were missed, and who is present at
    the tables that are `asked` about.
    """
    presence.stamp(seat_key(*seat) for seat in seated)
    now, attended = timezone.now(), {game_id for game_id, _number in seated}
    # The database compares the times: reading each one here would be most of a heartbeat's cost.
    is_lagging = Q(status=Game.Status.PLAYING, seen_at__lt=now - STAMP_LAG)
    rows = Game.objects.filter(pk__in=shown).values_list(
        "pk", "version", "revision", ExpressionWrapper(is_lagging, BooleanField())
    )
    if lagging := [pk for pk, _version, _revision, lags in rows if lags and pk in attended]:
        with transaction.atomic():
            # A row that a move has locked can wait for the next beat; waiting could deadlock.
            free = Game.objects.filter(pk__in=lagging).select_for_update(skip_locked=True)
            Game.objects.filter(pk__in=free.values("pk")).update(seen_at=now)
    missed = [row[0] for row in rows if row[1:3] > shown[row[0]]]
    return [Table.load(pk).position() for pk in missed], _present(asked, seated)


def _present(game_ids: Collection[str], seated: set[tuple[str, int]]) -> dict[str, list[int]]:
    present = defaultdict(list)
    if game_ids:
        seats = Seat.objects.filter(game__in=game_ids).only(
            "game", "number", "bot_level", "seen_at"
        )
        for seat in presence.looked_up(seats):
            if seat.is_present or (seat.game_id, seat.number) in seated:
                present[seat.game_id].append(seat.number)
    return present
