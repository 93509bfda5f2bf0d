"""Look-ups through the cache. Requests run on their own threads, so a caller can stop waiting."""

import logging
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.db import connection
from django.utils import timezone

from accounts.prepared import Query
from accounts.sockets.threads import make_way
from dictionary.free_dictionary import budget, client
from dictionary.lexicon.spelling import normalise
from dictionary.models import Lookup

logger = logging.getLogger(__name__)

WAIT_SECONDS = 2.5
"""With the move's own work, this keeps a move under three seconds."""
_LOOKUP = Query(lambda: Lookup.objects.filter(word="-").defer("body"))


class _Lane:
    """Live games have a lane of their own, so that browsing the dictionary cannot hold them up."""

    def __init__(self, is_live: bool, threads: int, waiters: int) -> None:
        self._is_live = is_live
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="dictionary")
        self._max_queued = 8 * threads
        self._lock = threading.Lock()
        self.under_way: dict[str, Future[None]] = {}
        self.waiters = threading.Semaphore(waiters)

    def start(self, word: str) -> Future[None] | None:
        with self._lock:
            if word not in self.under_way and len(self.under_way) < self._max_queued:
                self.under_way[word] = self._pool.submit(self._run, word)
            return self.under_way.get(word)

    def _run(self, word: str) -> None:
        try:
            _fetch(word, self._is_live)
        except Exception:
            logger.exception("A look-up failed")
        finally:
            connection.close()
            with self._lock:
                del self.under_way[word]


_LANES = {True: _Lane(True, threads=16, waiters=56), False: _Lane(False, threads=4, waiters=24)}


def is_on() -> bool:
    return bool(settings.PWUCA_DICTIONARY_URL)


def look_up(word: str, *, is_live: bool, until: float | None = None) -> Lookup | None:
    """The API's answer, or None if there is none by `until` on the monotonic clock.

    Call it outside any transaction. An `until` of 0 only starts the request, to fetch ahead.
    """
    if normalise(word) != word:
        return None
    cached = _cached(word)
    if not is_on() or (cached and cached.is_fresh):
        return cached
    lane = _LANES[is_live and cached is None]
    request = lane.start(word)
    patience = WAIT_SECONDS if until is None else until - time.monotonic()
    if cached or request is None or patience <= 0 or not lane.waiters.acquire(blocking=False):
        return cached
    try:
        make_way()
        wait([request], timeout=patience)
    finally:
        lane.waiters.release()
    return _cached(word)


def settle() -> None:
    """Wait for the requests that are under way."""
    wait([request for lane in _LANES.values() for request in list(lane.under_way.values())])


def _cached(word: str) -> Lookup | None:
    """A stale hit is still of use; a stale 404 is not."""
    cached = _LOOKUP.first(word)
    return cached if cached and (cached.found or cached.is_fresh) else None


def _fetch(word: str, is_live: bool) -> None:
    call = budget.open_call(word, is_live)
    if call is None:
        while budget.open_calls(word).exists():  # Another process is asking.
            make_way()
            time.sleep(0.1)
        return
    make_way()
    try:
        answer = client.ask(word)
    except client.NoAnswer as failure:
        budget.close_call(call, failure)
        return
    fields = {"fetched_at": timezone.now(), "found": bool(answer.entry), "body": answer.body}
    fields["entry"] = answer.entry.model_dump() if answer.entry else {}
    known = Lookup.objects.filter(word=word, found=True)
    # The API drops real words at times, so a 404 does not undo a hit.
    if answer.entry or not known.update(fetched_at=timezone.now()):
        Lookup.objects.update_or_create(word=word, defaults=fields)
    budget.close_call(call, None)
