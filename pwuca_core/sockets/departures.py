"""Noting when people went. A crowd that leaves together is written together."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

from django.db import DatabaseError, models, transaction
from django.utils import timezone

from pwuca_core import presence
from pwuca_core.locks import in_batches
from pwuca_core.sockets.threads import in_thread

logger = logging.getLogger(__name__)


class Departures:
    def __init__(self, rows: models.QuerySet[Any]) -> None:
        self._rows = rows
        self._waiting: dict[int, str] = {}
        self._writing = asyncio.Lock()

    async def note(self, keys: Mapping[int, str]) -> None:
        """Takes each row's presence key by its id."""
        self._waiting.update(keys)
        async with self._writing:
            gone, self._waiting = self._waiting, {}
            try:
                if gone:
                    await in_thread(self._write_departures, gone)
            except DatabaseError as error:
                logger.warning("Departures could not be written", exc_info=error)

    def _write_departures(self, gone: dict[int, str]) -> None:
        for batch in in_batches(list(gone), 500):
            with transaction.atomic():
                # Waiting for a lock could deadlock. A row that is skipped keeps its stamp.
                rows = self._rows.filter(pk__in=batch).select_for_update(skip_locked=True)
                free = list(rows.values_list("pk", flat=True))
                self._rows.filter(pk__in=free).update(seen_at=timezone.now())
            presence.unstamp(gone[pk] for pk in free)
