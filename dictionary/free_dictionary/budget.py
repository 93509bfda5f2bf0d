"""When the API may be called. It is kept in the database, so it holds across processes."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from dictionary.free_dictionary.client import REQUEST_SECONDS, NoAnswer
from dictionary.models import ApiCall, ApiState, Lookup

# The API allows 450 calls in five minutes.
WINDOW = timedelta(minutes=5)
CALLS_IN_WINDOW = 400
KEPT_FOR_LIVE_GAMES = 150

# A single failure means little: an unknown word sometimes gets a 522.
FAILURES_IN_AN_OUTAGE = 5
_FIRST_PAUSE_SECONDS = 20
_LONGEST_PAUSE_SECONDS = 600


@transaction.atomic
def open_call(word: str, is_live: bool) -> ApiCall | None:
    """Record a new call for `word`. None if it is cached or under way, or no call is allowed."""
    state, now = _locked_state(), timezone.now()
    cached = Lookup.objects.filter(word=word).defer("body", "entry").first()
    if (cached and cached.is_fresh) or open_calls(word).exists():
        return None
    if state.quiet_until and now < state.quiet_until:
        return None
    ApiCall.objects.filter(started_at__lt=now - WINDOW).delete()
    if ApiCall.objects.count() >= CALLS_IN_WINDOW - (0 if is_live else KEPT_FOR_LIVE_GAMES):
        return None
    if state.failures >= FAILURES_IN_AN_OUTAGE:
        # This call is the probe. The others stay away until it reports.
        state.quiet_until = now + timedelta(seconds=REQUEST_SECONDS + 1)
        state.save()
    return ApiCall.objects.create(word=word)


@transaction.atomic
def close_call(call: ApiCall, failure: NoAnswer | None) -> None:
    state, now = _locked_state(), timezone.now()
    if failure is None:
        if state.failures >= FAILURES_IN_AN_OUTAGE:
            state.quiet_until = None
        state.failures, state.last_success_at = 0, now
    else:
        state.last_failure = str(failure)
        # Being told to wait is no outage: a success that was under way must not end the wait.
        state.failures = 0 if failure.retry_after else state.failures + 1
        if pause := failure.retry_after or _pause_after(state.failures):
            state.quiet_until = max(state.quiet_until or now, now + timedelta(seconds=pause))
    state.save()
    ApiCall.objects.filter(pk=call.pk).update(is_open=False)


def open_calls(word: str) -> QuerySet[ApiCall]:
    # The age limit frees a word whose process died.
    since = timezone.now() - timedelta(seconds=REQUEST_SECONDS + 1)
    return ApiCall.objects.filter(word=word, is_open=True, started_at__gt=since)


def calls_in_window() -> int:
    return ApiCall.objects.filter(started_at__gte=timezone.now() - WINDOW).count()


def _pause_after(failures: int) -> int:
    if failures < FAILURES_IN_AN_OUTAGE:
        return 0
    doublings = min(failures - FAILURES_IN_AN_OUTAGE, 10)
    return min(_FIRST_PAUSE_SECONDS << doublings, _LONGEST_PAUSE_SECONDS)


def _locked_state() -> ApiState:
    return ApiState.objects.select_for_update().get_or_create(pk=1)[0]
