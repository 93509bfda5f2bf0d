"""Telling higher apps that a game has ended, whether it was finished or abandoned.

`PWUCA_GAME_END_LISTENERS` names functions that take the `Game`. Each runs in a transaction of its
own, which commits once for each game. What cannot be rolled back belongs in `on_commit`.
"""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from games.models import Ending, Game

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
_LEASE = timedelta(seconds=15)
"""After this a claimed row is due again, in case its listener failed or its process died."""
_BATCH = 100


def note_ending(game: Game) -> None:
    """Call in the transaction that ends the game."""
    for listener in settings.PWUCA_GAME_END_LISTENERS:
        Ending.objects.create(game=game, listener=listener)


def tell_listeners() -> None:
    due = Ending.objects.filter(
        due_at__lte=timezone.now(), listener__in=settings.PWUCA_GAME_END_LISTENERS
    )
    for ending in due.order_by("due_at")[:_BATCH]:
        if due.filter(pk=ending.pk).update(due_at=timezone.now() + _LEASE):
            try:
                _tell(ending)
            except Exception:
                logger.exception("%s failed, and will be called again", ending.listener)


@transaction.atomic
def _tell(ending: Ending) -> None:
    import_string(ending.listener)(ending.game)
    # The row is locked last, so that the listener can take its locks in the usual order.
    deleted, _by_model = ending.delete()
    if not deleted:  # The lease ran out, and another process was first.
        transaction.set_rollback(True)
