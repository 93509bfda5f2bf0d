"""A pool of threads whose queue is shared fairly between the owners of its jobs."""

import contextvars
import logging
import threading
from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent import futures
from dataclasses import dataclass, field
from datetime import tzinfo
from queue import SimpleQueue
from typing import Any, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone, translation

T = TypeVar("T")


class Busy(Exception):
    """The pool's backlog, or this owner's part of it, is full."""


@dataclass(slots=True)
class _Job:
    pool: "Pool"
    function: Callable[..., Any]
    args: tuple[Any, ...]
    owner: Hashable
    key: Hashable
    language: str | None = field(default_factory=translation.get_language)
    zone: tzinfo = field(default_factory=timezone.get_current_timezone)
    future: futures.Future[Any] = field(default_factory=futures.Future)
    has_place: bool = True


_current_job: contextvars.ContextVar[_Job] = contextvars.ContextVar("job")


class Pool:
    """`size` jobs work at once. With `spare` threads, a job that waits for another pool gives its
    place to the next in line.

    Owners take turns, and each runs at most `share` jobs. Past `backlog` queued jobs, or
    `own_backlog` of one owner, `submit` raises `Busy`. Threads start when first needed.
    """

    def __init__(
        self,
        name: str,
        size: int,
        *,
        spare: int = 0,
        share: int | None = None,
        backlog: int | None = None,
        own_backlog: int | None = None,
    ) -> None:
        self._name, self._free_places = name, size
        self._unstarted = size + spare
        self._share = share or size + spare
        self._backlog, self._own_backlog = backlog, own_backlog
        self._lock = threading.Lock()
        self._queues: dict[Hashable, deque[_Job]] = {}
        self._running: Counter[Hashable] = Counter()
        self._keyed: dict[Hashable, futures.Future[Any]] = {}
        # A stack: the thread that ran last has its connection, or its process, warm.
        self._idle: list[SimpleQueue[_Job]] = []

    def submit(
        self, function: Callable[..., T], *args: Any, owner: Hashable = None, key: Hashable = None
    ) -> futures.Future[T]:
        """While a job with this `key` is queued or running, that job is given instead."""
        with self._lock:
            if key in self._keyed:
                return self._keyed[key]
            if self._is_full_for(owner):
                raise Busy(self._name)
            job = _Job(self, function, args, owner, key)
            if key is not None:
                self._keyed[key] = job.future
            self._queues.setdefault(owner, deque()).append(job)
            self._start_jobs()
        return job.future

    def call(self, function: Callable[..., T], *args: Any, owner: Hashable = None) -> T:
        """Run a job and wait for its result."""
        future = self.submit(function, *args, owner=owner)
        wait(future)
        return future.result()

    def has(self, key: Hashable) -> bool:
        return key in self._keyed

    def settle(self) -> None:
        """Wait for the jobs that have a key."""
        futures.wait(list(self._keyed.values()))

    def _is_full_for(self, owner: Hashable) -> bool:
        if self._own_backlog and len(self._queues.get(owner, ())) >= self._own_backlog:
            return True
        return bool(self._backlog and sum(map(len, self._queues.values())) >= self._backlog)

    def _start_jobs(self) -> None:
        """Call with the lock held."""
        while self._free_places and (self._idle or self._unstarted):
            ready = (q for owner, q in self._queues.items() if self._running[owner] < self._share)
            if (queue := next(ready, None)) is None:
                return
            job = queue.popleft()
            self._send_to_back(job.owner)
            self._free_places -= 1
            self._running[job.owner] += 1
            (self._idle.pop() if self._idle else self._start_thread()).put(job)

    def _send_to_back(self, owner: Hashable) -> None:
        if queue := self._queues.pop(owner, None):
            self._queues[owner] = queue

    def _start_thread(self) -> SimpleQueue[_Job]:
        inbox: SimpleQueue[_Job] = SimpleQueue()
        self._unstarted -= 1
        threading.Thread(target=self._serve, args=[inbox], name=self._name, daemon=True).start()
        return inbox

    def _serve(self, inbox: SimpleQueue[_Job]) -> None:
        while True:
            # A context of its own, so that the job's language and zone end with it.
            contextvars.Context().run(self._run, inbox.get(), inbox)

    def _run(self, job: _Job, inbox: SimpleQueue[_Job]) -> None:
        if not job.future.set_running_or_notify_cancel():
            self._finish(job, inbox)
            return
        _current_job.set(job)
        try:
            try:
                if job.language and job.language != settings.LANGUAGE_CODE:
                    translation.activate(job.language)
                timezone.activate(job.zone)
                result = self._execute(job.function, job.args)
            finally:
                self._finish(job, inbox)
        except BaseException as error:
            job.future.set_exception(error)
        else:
            job.future.set_result(result)

    def _execute(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        try:
            return function(*args)
        finally:
            _release_connection()

    def _finish(self, job: _Job, inbox: SimpleQueue[_Job]) -> None:
        with self._lock:
            self._keyed.pop(job.key, None)
            self._running[job.owner] -= 1
            if not self._running[job.owner]:
                del self._running[job.owner]
            # Whoever came while this job ran goes before its owner's next.
            self._send_to_back(job.owner)
            self._idle.append(inbox)
            self._give_up_place(job)

    def _give_up_place(self, job: _Job) -> None:
        """Call with the lock held."""
        self._free_places += job.has_place
        job.has_place = False
        self._start_jobs()


OUTSIDE = Pool("outside", 32)
"""For calls to other servers: the caller then holds no place and no database connection."""


def wait(future: futures.Future[Any], seconds: float | None = None) -> bool:
    """Whether the job has ended in that time. The caller's place and connection go to others."""
    _release_connection()
    if job := _current_job.get(None):
        with job.pool._lock:
            job.pool._give_up_place(job)
    return bool(futures.wait([future], seconds).done)


def logged(logger: logging.Logger, failure: str, function: Callable[..., Any], *args: Any) -> None:
    """Submit this for a job whose result nobody reads, so that its error is not lost."""
    try:
        function(*args)
    except Exception:
        logger.exception(failure)


def _release_connection() -> None:
    """SQLite has no pool, and the thread keeps its connection for next time."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
