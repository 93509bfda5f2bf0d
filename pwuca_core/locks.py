"""Row locks. Their order is in docs/architecture.md."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import QuerySet

_turnstile = threading.Lock()
_QUEUE_SECONDS = 5
"""Any longer, and the trouble is not a crowd. Each writer then waits for the database itself."""


def lock(rows: QuerySet[Any]) -> list[Any]:
    """Lock `rows`, which has no joins, until the transaction ends. Gives their keys."""
    # The stronger lock would stop others from committing a row that only refers to these.
    return list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))


def in_batches(keys: list[Any], size: int) -> Iterator[list[Any]]:
    """Split keys into one batch a transaction, with gaps for SQLite's other writers, who poll."""
    for start in range(0, len(keys), size):
        began = time.monotonic()
        yield keys[start : start + size]
        if start + size < len(keys):
            time.sleep(time.monotonic() - began)


def queue_writers(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Receives `connection_created`."""
    if connection.vendor == "sqlite" and _begin_in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _begin_in_turn)


def _begin_in_turn(execute: Callable[..., Any], sql: str, *args: Any) -> Any:
    """SQLite's writers poll for its lock ever more slowly, so newcomers would overtake them."""
    is_first = sql == "BEGIN IMMEDIATE" and _turnstile.acquire(timeout=_QUEUE_SECONDS)
    try:
        return execute(sql, *args)
    finally:
        if is_first:
            _turnstile.release()
