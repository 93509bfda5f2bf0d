"""The name that the log gives to someone who acts in the host's place.

Their moves have a user and no seat, and their events have the name in `by`.
"""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Game, Move, new_key
from games.play.recording import Sender, record_table_move
from games.rules.contract import Json
from games.tables.table import Table


def record_signed(table: Table, action: Json, stand_in: User | None) -> None:
    if stand_in:
        record_table_move(table, None, action, Sender(stand_in, new_key()), {"by": stand_in.name})
    else:
        record_table_move(table, None, action)


def signed_by(user: User) -> QuerySet[Move]:
    return user.moves.filter(seat=None)


def rename(user: User, name: str) -> None:
    for move in signed_by(user).order_by("game"):
        events = [event | {"by": name} for event in move.events]
        Move.objects.filter(pk=move.pk).update(events=events)
        last = {"number": move.number, "seat": None, "time": move.facts["time"], "events": events}
        Game.objects.filter(pk=move.game_id, version=move.number).update(last_move=last)
