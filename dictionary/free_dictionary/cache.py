"""Look-ups through the cache. Requests run on their own threads, so a caller can stop waiting."""

import logging
import threading
import time

from django.conf import settings
from django.utils import timezone

from dictionary.free_dictionary import budget, client
from dictionary.lexicon.spelling import normalise
from dictionary.models import Lookup
from pwuca_core.prepared import Query
from pwuca_core.workers.pool import OUTSIDE, Busy, Pool, logged, wait

logger = logging.getLogger(__name__)

LANGUAGE = "en"
"""The only one that the API knows."""
WAIT_SECONDS = 2.5
"""With the move's own work, this keeps a move under three seconds."""
_LOOKUP = Query(lambda word: Lookup.objects.filter(word=word).defer("body"))

# By whether a live game asks, so that browsing the dictionary cannot hold one up.
_REQUESTS = {True: Pool("lookups", 16, backlog=112), False: Pool("lookups", 4, backlog=28)}
_WAITERS = {True: threading.Semaphore(56), False: threading.Semaphore(24)}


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
    is_live = is_live and cached is None
    try:
        job = (logger, "A look-up failed", _fetch, word, is_live)
        request = _REQUESTS[is_live].submit(logged, *job, key=word)
    except Busy:
        return cached
    patience = WAIT_SECONDS if until is None else until - time.monotonic()
    if cached or patience <= 0 or not _WAITERS[is_live].acquire(blocking=False):
        return cached
    try:
        wait(request, patience)
    finally:
        _WAITERS[is_live].release()
    return _cached(word)


def settle() -> None:
    """Wait for the requests that are under way."""
    for requests in _REQUESTS.values():
        requests.settle()


def _cached(word: str) -> Lookup | None:
    """The stored answer, if usable: an old definition is, and an old 404 is not."""
    cached = _LOOKUP.first(word=word)
    return cached if cached and (cached.found or cached.is_fresh) else None


def _fetch(word: str, is_live: bool) -> None:
    call = budget.open_call(word, is_live)
    if call is None:
        while budget.open_calls(word).exists():  # Another process is asking.
            OUTSIDE.call(time.sleep, 0.1)
        return
    try:
        answer = OUTSIDE.call(client.ask, word)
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
