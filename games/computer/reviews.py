"""Reviews of finished games: worked out once, in the background, and kept."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait

from django.db import connection
from django.utils.translation import gettext as _

from accounts import limits
from accounts.refusals import Refusal
from games import replays
from games.computer.workers import Workers, tables_folder
from games.kinds.base import Kind
from games.models import Game, Review
from games.rules.contract import Json
from games.table import Table

logger = logging.getLogger(__name__)

_MAX_QUEUED = 50
_WAIT_SECONDS = 1

# A worker of their own, so that a long review keeps no computer player waiting.
_workers = Workers(1)
_thread = ThreadPoolExecutor(1, thread_name_prefix="review")
_lock = threading.Lock()
_queued: dict[str, Future[None]] = {}


def review_of(table: Table, asker: limits.Who) -> Json | None:
    """None while it is being worked out: ask again."""
    game = table.game
    if game.status != Game.Status.FINISHED:
        raise Refusal("not_finished", _("Only a finished game has a review."), 409)
    if not table.kind.review_version:
        raise Refusal("no_review", _("This kind of game has no review."), 404)
    if (review := _stored(table)) is not None:
        return review
    with _lock:
        if game.pk not in _queued:
            limits.spend("review", asker)
            for done in [key for key, job in _queued.items() if job.done()]:
                del _queued[done]
            if len(_queued) >= _MAX_QUEUED:
                raise Refusal("busy", _("Many reviews are waiting. Try again in a minute."), 429)
            _queued[game.pk] = _thread.submit(_work_out, game.pk)
        job = _queued[game.pk]
    if wait([job], _WAIT_SECONDS).not_done:
        return None
    with _lock:
        _queued.pop(game.pk, None)
    if (review := _stored(table)) is None:
        raise Refusal("review_failed", _("This game could not be reviewed."), 409)
    return review


def think_over(kind: Kind, record: Json) -> Json:
    """Waits for a worker to review `record`."""
    review: Json = _workers.call(f"games.bots.{kind.slug}", "review", record, tables_folder())
    return review


def _stored(table: Table) -> Json | None:
    current = Review.objects.filter(game=table.game, version=table.kind.review_version)
    return current.values_list("data", flat=True).first()


def _work_out(game_id: str) -> None:
    try:
        table = Table.load(game_id)
        moves = list(table.game.moves.order_by("number"))
        record = table.kind.review_record(table.game, list(replays.states(table, moves)), moves)
        fields = {"version": table.kind.review_version, "data": think_over(table.kind, record)}
        Review.objects.update_or_create(game=table.game, defaults=fields)
    except Exception:
        logger.exception("A review failed")
    finally:
        connection.close()
