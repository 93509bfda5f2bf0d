"""Games in progress wait while their package is uninstalled, and go on when it is back."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.kinds import KINDS
from games.models import Game
from games.play.moves import make_move
from games.play.recording import schedule_bots, start_turn
from games.rules.contract import Resign
from games.tables.table import Table
from pwuca_core.refusals import Refusal

_NEVER = datetime(9000, 1, 1, tzinfo=UTC)
"""A clock that is held this long marks its game as shelved."""
_RESTARTED = ["turn_started_at", "deadline", "held_until", "warning", "bot_due_at", "seen_at"]


def follow_installed_games() -> None:
    """Call as a server starts. A game that comes back begins its turn afresh."""
    playing = Game.objects.playing()
    playing.exclude(kind__in=KINDS).update(deadline=None, bot_due_at=None, held_until=_NEVER)
    back = playing.filter(kind__in=KINDS, held_until__gt=_NEVER - timedelta(days=36_500))
    for game_id in list(back.values_list("pk", flat=True)):
        with suppress(Refusal), transaction.atomic():
            _restart(Table.load(game_id).locked())


def _restart(table: Table) -> None:
    start_turn(table)
    schedule_bots(table)
    table.game.seen_at = timezone.now()
    table.game.save(update_fields=_RESTARTED)
    for seat in table.seats:
        if not (seat.user_id or seat.bot_level):  # They deleted their account meanwhile.
            with suppress(Refusal):
                table = make_move(table, seat.number, Resign(type="resign"), lambda _table: True)
