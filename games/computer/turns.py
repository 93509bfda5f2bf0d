"""Computer players' turns. A turn that is due is a column, so a restart forgets none."""

import logging
import secrets
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts.prepared import Soonest
from games.bots.contract import Turn
from games.computer.workers import Workers, tables_folder
from games.models import Game
from games.moves import make_move
from games.rules.contract import Timeout, Viewer
from games.rules.engine import read_action
from games.table import Table

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
_LEASE = timedelta(seconds=8)
"""After this a claimed turn is due again, in case its process died."""
_AT_ONCE = 16
_NEXT_TURN = Soonest(Game, "bot_due_at")

_workers = Workers(settings.PWUCA_BOT_WORKERS)
_threads = ThreadPoolExecutor(_AT_ONCE, thread_name_prefix="bot")
_under_way: set[str] = set()


def tick() -> None:
    if not _NEXT_TURN.has_come():
        return
    now = timezone.now()
    due = Game.objects.filter(bot_due_at__lte=now).exclude(pk__in=list(_under_way))
    room = max(0, _AT_ONCE - len(_under_way))
    for game_id in due.order_by("bot_due_at").values_list("pk", flat=True)[:room]:
        if due.filter(pk=game_id).update(bot_due_at=now + _LEASE):
            _under_way.add(game_id)
            _threads.submit(_run, game_id)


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


def think(slug: str, function: str, *args: Any) -> Any:
    """Waits for a worker to run a function of that game's bot package."""
    return _workers.call(f"games.bots.{slug}", function, *args)


def _choose(table: Table, seat: int) -> object:
    turn = Turn(
        seat=seat,
        level=table.seats[seat].bot_level or 1,
        view=table.rules.view(table.state, Viewer(seat)),
        knowledge=table.kind.bot_knowledge(table.game, seat),
        seed=secrets.token_hex(16),
        folder=tables_folder(),
    )
    return think(table.kind.slug, "choose", turn)


def _run(game_id: str) -> None:
    try:
        take_turn(game_id)
    except Exception:
        logger.exception("A computer player's turn failed")
    finally:
        connection.close()
        _under_way.discard(game_id)
