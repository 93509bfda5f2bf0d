"""What this process counts for Prometheus. No label holds a name, a word or an id."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 3, 10)

SOCKETS = Gauge("pwuca_sockets", "Open sockets.", ["kind"])
DROPPED = Counter("pwuca_sockets_dropped", "Sockets closed for passing a limit.", ["cause"])
MOVES = Counter("pwuca_moves", "Moves stored.", ["game"])
REQUESTS = Histogram("pwuca_request_seconds", "HTTP requests.", ["status"], buckets=_SECONDS)
WORK = Histogram("pwuca_work_seconds", "Work for sockets and timers.", ["work"], buckets=_SECONDS)
QUERIES = Counter("pwuca_queries", "Database queries.", ["work"])

queries_of_this_work: ContextVar[Counter | None] = ContextVar("queries", default=None)
_other_queries = QUERIES.labels("other")


def count_queries(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Receives `connection_created`."""
    if _count not in connection.execute_wrappers:
        # First, because Django takes a temporary wrapper off the end.
        connection.execute_wrappers.insert(0, _count)


def _count(execute: Callable[..., Any], *args: Any) -> Any:
    (queries_of_this_work.get() or _other_queries).inc()
    return execute(*args)
