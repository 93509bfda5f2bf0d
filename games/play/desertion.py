"""Ending a game that everybody has left."""

from contextlib import suppress

from django.db import transaction

from games.play.interventions import abort
from games.play.moves import make_move
from games.rules.contract import Resign
from games.tables.table import Table
from pwuca_core.refusals import Refusal


@transaction.atomic
def end_deserted(game_id: str) -> None:
    """A rated game's players resign one by one until it has a result. Any other is abandoned."""
    table = Table.load(game_id).locked()
    if table.game.is_rated:
        for seat in _by_blame(table):
            with suppress(Refusal):  # They are out already, or the game is over.
                table = make_move(table, seat, Resign(type="resign"), lambda _table: True)
    abort(game_id, "deserted")


def _by_blame(table: Table) -> list[int]:
    """Whoever held the table up, and then whoever left first. A clock lets nobody hold it up."""
    game = table.game
    stalling = [] if game.deadline else game.waiting_on
    seats = sorted(table.seats, key=lambda seat: seat.last_seen or game.started_at)
    return sorted((seat.number for seat in seats), key=lambda number: number not in stalling)
