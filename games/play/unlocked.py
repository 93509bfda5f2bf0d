"""Storing a move with no lock and no read, on condition that its game has not changed.

Whatever changes a game in a way that a move depends on raises its version or its revision. The one
exception is a hold on its clock, so the condition names that too.
"""

from contextlib import suppress
from typing import Any

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections, transaction

from games.models import Game, Move
from games.tables.table import save_game
from pwuca_core.prepared import Insert

add_move = Insert(Move)

_UPDATE = f"""{save_game.sql} AND version = %s AND revision = %s AND held_until IS NULL AND EXISTS (
    SELECT 1 FROM accounts_user WHERE id = %s AND is_active AND NOT is_banned
    AND (suspended_until IS NULL OR suspended_until <= %s))"""
_BOTH = f"WITH moved AS ({_UPDATE} RETURNING 1) {add_move.into} SELECT {add_move.places} FROM moved"


def store_unlocked(game: Game, move: dict[str, Any]) -> bool:
    """`game` is as `move` leaves it. False, with nothing stored, if the game has changed, the
    sender may no longer act, or the move's key is taken.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    played_at = connection.ops.adapt_datetimefield_value(move["played_at"])
    values = [*save_game.values(game), game.version - 1, game.revision, move["user_id"], played_at]
    with suppress(IntegrityError), connection.cursor() as cursor:
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            # One statement commits by itself, which spares three journeys to the server.
            cursor.execute(_BOTH, values + add_move.values(move))
            return bool(cursor.rowcount)
        with transaction.atomic():
            cursor.execute(_UPDATE, values)
            if cursor.rowcount:
                add_move(**move)
        return bool(cursor.rowcount)
    return False
