"""What an event does by itself. Every process runs this.

The next step follows from what is stored, and each step checks under the lock that it is still to
be taken. So a step that a crash cuts short is finished, and none is taken twice.
"""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.db.models import Exists, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from events import access, homework, results, rounds, telling, timetable
from events.changes import changing, locked
from events.models import Act, Entrant, Event, EventTable, EventTableQuerySet
from games.models import OUTAGE, Pulse
from pwuca_core.locks import in_batches

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
_RETRY = timedelta(seconds=30)

Step = Callable[[Event], None]


def tick() -> None:
    # After an outage, nothing is due until the timers have given its time back.
    is_up_to_date = Exists(Pulse.objects.filter(at__gt=timezone.now() - OUTAGE))
    due = Event.objects.filter(is_up_to_date, due_at__lte=timezone.now()).order_by("due_at")
    for event_id in due.values_list("pk", flat=True)[:20]:
        try:
            advance(event_id)
        except OperationalError:
            raise  # The database is away, which is no fault of this event.
        except Exception:
            logger.exception("An event could not take its next step")
            Event.objects.filter(pk=event_id).update(due_at=timezone.now() + _RETRY)


def advance(event_id: int) -> None:
    """Take every step that is due, and note when the next will be."""
    while True:
        with transaction.atomic():
            event, now = locked(event_id), timezone.now()
            coming = [(time, step) for time, step in _coming(event, now) if time]
            step = next((step for time, step in coming if time <= now), None)
            if step is None:
                due_at = min((time for time, _step in coming), default=None)
                Event.objects.filter(pk=event_id).update(due_at=due_at)
                return
        step(event)


def _coming(event: Event, now: datetime) -> Iterator[tuple[datetime | None, Step]]:
    """Each step with its time. Of those that are due, the first is taken."""
    if event.is_finished:
        return
    yield event.ends_at, _finish
    if event.status == Event.Status.OPEN:
        if len(rounds.available(event)) >= rounds.FEWEST[event.format]:
            yield event.starts_at, rounds.pair
        if event.starts_at:
            yield event.starts_at + timetable.WAIT_FOR_PLAYERS, _call_off
        else:
            yield event.created_at + timetable.WAIT_FOR_ORGANISER, _finish
    elif not event.is_homework:
        yield from _in_round(event, now)
    yield timetable.next_reminder_at(event), _remind


def _in_round(event: Event, now: datetime) -> Iterator[tuple[datetime | None, Step]]:
    if event.dealt_at is None:
        yield now, rounds.deal
    elif event.reminded_at < event.dealt_at <= now:
        yield now, rounds.call_players
    elif event.round_over_at and event.round >= (event.rounds or 0):
        yield now, _finish
    elif event.round_over_at:
        yield timetable.next_round_at(event), rounds.pair
        yield event.round_over_at + timetable.WAIT_FOR_ORGANISER, _finish
    elif not event.tables.unfinished().exists():
        yield now, _close_round
    else:
        if _with_withdrawn(event).exists():
            yield now, _forfeit_withdrawn
        if not event.is_roll_called:
            yield event.dealt_at + timetable.time_to_show_up(event.clock), _call_roll
        if event.is_swiss:
            yield event.dealt_at + timetable.longest_round(event.clock), _cut_round_short


def _with_withdrawn(event: Event) -> EventTableQuerySet:
    """Someone who leaves a Swiss still finishes their game."""
    gone = [Entrant.Status.REMOVED, *([Entrant.Status.LEFT] if event.is_league else [])]
    return event.tables.undecided().filter(Q(first__status__in=gone) | Q(second__status__in=gone))


def _at_each(
    event: Event, tables: EventTableQuerySet, act: Callable[[Event, EventTable], None]
) -> None:
    """One transaction a table, so that moves elsewhere need not wait for them all."""
    for keys in in_batches(list(tables.values_list("pk", flat=True)), 1):
        with changing(event, is_quiet=True) as fresh:
            if fresh.stage == event.stage and (table := tables.filter(pk__in=keys).first()):
                act(fresh, table)


def _forfeit_withdrawn(event: Event) -> None:
    _at_each(event, _with_withdrawn(event), results.forfeit_withdrawn)


def _call_roll(event: Event) -> None:
    _at_each(event, event.tables.undecided(), results.call_roll)
    with changing(event) as fresh:
        fresh.is_roll_called |= fresh.stage == event.stage


def _cut_round_short(event: Event) -> None:
    _at_each(event, event.tables.unfinished(), results.cut_short)


def _close_round(event: Event) -> None:
    with changing(event) as fresh:
        if fresh.stage != event.stage:
            return
        fresh.round_over_at = timezone.now()
        forfeits = fresh.tables.filter(round=fresh.round, basis=EventTable.Basis.FORFEIT)
        seated = Q(pk__in=forfeits.values("first")) | Q(pk__in=forfeits.values("second"))
        absent = fresh.entrants.filter(seated, status=Entrant.Status.ABSENT)
        message = gettext_noop("You missed a round of %(title)s. Come back to play the next.")
        telling.tell(fresh, absent.user_ids(), message)


def _call_off(event: Event) -> None:
    with changing(event) as fresh:
        if fresh.stage == event.stage:
            rounds.stop(fresh, Act.Kind.TOO_FEW)


def _finish(event: Event) -> None:
    _at_each(event, event.tables.unfinished(), results.cut_short)
    with changing(event) as fresh:
        if fresh.stage != event.stage:
            return
        fresh.status, fresh.finished_at = Event.Status.FINISHED, timezone.now()
        results.award_places(fresh)
        telling.take_back(fresh)
        if fresh.stopped_by == Event.Stopper.MODERATOR:
            return
        if fresh.is_homework:
            message = gettext_noop("%(title)s is due. See the results.")
            telling.tell(fresh, [] if fresh.stopped_by else access.organisers_of(fresh), message)
        else:
            over = gettext_noop("%(title)s is over. See the standings.")
            message = over if fresh.round else gettext_noop("%(title)s was called off.")
            telling.tell(fresh, fresh.entrants.active().user_ids(), message)


def _remind(event: Event) -> None:
    with changing(event, is_quiet=True) as fresh:
        if fresh.stage != event.stage:
            return
        fresh.reminded_at, time = timezone.now(), fresh.ends_at
        if fresh.status == Event.Status.OPEN:
            message, time = gettext_noop("%(title)s starts at %(time)s."), fresh.starts_at
            users = fresh.entrants.active().user_ids()
        elif fresh.is_homework:
            message = gettext_noop("%(title)s is due at %(time)s.")
            users = homework.not_done(fresh)
        else:
            message = gettext_noop("%(title)s ends at %(time)s, and you have games to finish.")
            pairs = fresh.tables.undecided().values_list("first__user", "second__user")
            users = list({user for pair in pairs for user in pair})
        telling.tell(fresh, users, message, time=time and time.isoformat())
