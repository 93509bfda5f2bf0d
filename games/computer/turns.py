"""Computer players' turns. A turn that is due is a column, so a restart forgets none."""

import logging
import secrets
from concurrent.futures.process import BrokenProcessPool
from datetime import timedelta
from functools import cache

from django.db import DatabaseError
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from games.bots.contract import Turn
from games.computer.workers import tables_folder
from games.computer.workers import think as think
from games.kinds import KINDS
from games.models import Game, Seat
from games.play.moves import make_move
from games.rules.contract import Timeout, Viewer
from games.rules.engine import read_action
from games.tables.table import Table
from pwuca_core.prepared import Soonest
from pwuca_core.workers.pool import Pool, logged

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
_LEASE = timedelta(seconds=8)
"""After this a claimed turn is due again, in case its process died."""
_AT_ONCE = 8
_NEXT_TURN = Soonest(Game, "bot_due_at")


def tick() -> None:
    """Queue the turns that are due. Each is claimed only when its place in the queue comes."""
    if not _NEXT_TURN.has_come():
        return
    person = Seat.objects.filter(game=OuterRef("pk"), user__isnull=False).values("user")[:1]
    due = Game.objects.filter(bot_due_at__lte=timezone.now(), kind__in=KINDS).order_by("bot_due_at")
    for game_id, slug, owner in due.values_list("pk", "kind", Subquery(person)):
        job = (logger, "A computer player's turn failed", _claim_turn, game_id)
        _queue(slug).submit(logged, *job, owner=owner, key=game_id)


@cache
def _queue(slug: str) -> Pool:
    """One person's games take one place, so they leave the game's other workers to others."""
    return Pool("bots", _AT_ONCE, share=1)


def _claim_turn(game_id: str) -> None:
    now = timezone.now()
    if Game.objects.filter(pk=game_id, bot_due_at__lte=now).update(bot_due_at=now + _LEASE):
        take_turn(game_id)


def take_turn(game_id: str) -> None:
    """Make at most one move. If the game moves on meanwhile, that move has set a new time."""
    table = Table.load(game_id)
    version = table.game.version

    def is_due(now: Table) -> bool:
        return now.game.version == version and now.game.bot_due_at is not None

    for seat in table.bots_to_act():
        try:
            if (raw := _choose(table, seat)) is None:
                continue
            make_move(table, seat, read_action(table.rules, raw), is_due, is_patient=True)
        except (DatabaseError, BrokenProcessPool):
            raise  # Not the bot's fault. The turn comes round again.
        except Exception:
            logger.exception("A computer player of %s failed", table.game.kind)
            if seat not in table.game.waiting_on:
                continue
            # The table must not be left waiting.
            make_move(table, seat, Timeout(type="timeout"), is_due)
        return
    Game.objects.filter(pk=game_id, version=version).update(bot_due_at=None)


def _choose(table: Table, seat: int) -> object:
    turn = Turn(
        seat=seat,
        level=table.seats[seat].bot_level or 1,
        view=table.rules.view(table.state, Viewer(seat)),
        knowledge=table.kind.bot_knowledge(table.game, seat),
        seed=secrets.token_hex(16),
        folder=tables_folder(),
        rules_version=table.game.rules_version,
    )
    return think(table.kind.slug, "choose", turn)
