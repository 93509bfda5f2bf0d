"""Reviews of finished games: worked out once, in the background, and kept."""

import logging
from collections.abc import Callable
from functools import partial

from django.core.cache import cache
from django.utils.translation import gettext as _

from accounts import limits
from games.archive import replays
from games.computer.workers import tables_folder, think
from games.kinds.base import Kind
from games.models import Game, Review
from games.rules.contract import Json
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from pwuca_core.workers.pool import Busy, Pool, wait

logger = logging.getLogger(__name__)

MAX_MOVES = 5000
_WAIT_SECONDS = 1
_FAILURE_KEPT_SECONDS = 60
_queue = Pool("reviews", 8, share=1, backlog=200, own_backlog=20)


def review_of(table: Table, asker: limits.Who) -> Json | None:
    """A game's review, or None while it is being worked out: ask again."""
    game = table.game
    if game.status != Game.Status.FINISHED:
        raise Refusal("not_finished", _("Only a finished game has a review."), 409)
    if not table.kind.review_version:
        raise Refusal("no_review", _("This kind of game has no review."), 404)
    review = _stored(table)
    if review is None and game.version > MAX_MOVES:
        message = _("A game of over %(count)s moves is too long to review.")
        raise Refusal("too_long", message % {"count": MAX_MOVES}, 409)
    try:
        if review is None and work_out(game.pk, asker, partial(_review_game, game.pk)):
            review = _stored(table)
    except Refusal as refusal:
        # An earlier release's review stands if it cannot be made again: its list is gone, say.
        earlier = Review.objects.filter(game=game).first()
        if refusal.code != "review_failed" or earlier is None:
            raise
        review = earlier.data
    return review


def work_out(key: str, asker: limits.Who, job: Callable[[], None]) -> bool:
    """Queue `job`, which stores a review, unless it is under way. True once it has done so."""
    failure = f"review-failed:{key}"
    if not cache.get(failure):
        if not _queue.has(key):
            limits.spend("review", asker)
        try:
            future = _queue.submit(_attempt, job, failure, owner=limits.name_of(asker), key=key)
        except Busy:
            message = _("Many reviews are waiting. Try again in a minute.")
            raise Refusal("busy", message, 429) from None
        if not wait(future, _WAIT_SECONDS):
            return False
        if future.result():
            return True
    raise Refusal("review_failed", _("This game could not be reviewed."), 409)


def think_over(kind: Kind, record: Json) -> Json:
    """Waits for a worker to review `record`."""
    review: Json = think(kind.slug, "review", record, tables_folder())
    return review


def _attempt(job: Callable[[], None], failure: str) -> bool:
    try:
        job()
    except Exception:
        logger.exception("A review failed")
        # Or a page that is polling would start it again and again, and never hear.
        cache.set(failure, True, _FAILURE_KEPT_SECONDS)
        return False
    return True


def _stored(table: Table) -> Json | None:
    current = Review.objects.filter(game=table.game, version=table.kind.review_version)
    return current.values_list("data", flat=True).first()


def _review_game(game_id: str) -> None:
    table = Table.load(game_id)
    moves = list(replays.stored_moves(table.game))
    record = table.kind.review_record(table.game, list(replays.states(table, moves)), moves)
    record["rules_version"] = table.game.rules_version
    fields = {"version": table.kind.review_version, "data": think_over(table.kind, record)}
    Review.objects.update_or_create(game=table.game, defaults=fields)
