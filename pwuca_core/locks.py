"""Row locks. Their order is in docs/architecture.md."""

import time
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet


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
