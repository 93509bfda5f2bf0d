"""When things happen in an event."""

from datetime import datetime, timedelta

from django.db.models import F

from events.models import Event
from games.clocks import DAY, HOUR, MINUTE, Clock
from games.kinds.base import Kind
from pwuca_core.locks import lock

FURTHEST = timedelta(days=366)
WAIT_FOR_PLAYERS = timedelta(days=1)
"""Past its starting time."""
WAIT_FOR_ORGANISER = timedelta(days=60)
_TO_SHOW_UP = timedelta(minutes=2)
_TURNS_IN_A_ROUND = 60
_SHORTEST_ROUND = 10 * MINUTE
_BEFORE_THE_START = [timedelta(minutes=10)]
_BEFORE_THE_END = [timedelta(days=3), timedelta(days=1)]


def usual_clock(kind: Kind, event_format: str) -> Clock:
    """For an organiser who names none, since a round with no clock might never end."""
    if event_format == Event.Format.LEAGUE:
        return Clock(6 * HOUR, 3 * DAY) if kind.takes_bank else Clock(DAY)
    return Clock(None, 10 * MINUTE) if kind.takes_bank else Clock(MINUTE)


def time_to_show_up(clock: Clock) -> timedelta:
    return timedelta(seconds=max(DAY, clock.turn_seconds or 0)) if clock.is_slow else _TO_SHOW_UP


def longest_round(clock: Clock) -> timedelta:
    banks = 2 * ((clock.bank_seconds or 0) + (clock.overtime_seconds or 0))
    turns = _TURNS_IN_A_ROUND * ((clock.turn_seconds or 0) + (clock.increment_seconds or 0))
    return timedelta(minutes=max(banks + turns, _SHORTEST_ROUND) // MINUTE + 1)


def next_round_at(event: Event) -> datetime | None:
    """None unless a break is running out by itself."""
    if event.round_over_at is None or event.break_seconds is None:
        return None
    return event.round_over_at + timedelta(seconds=event.break_seconds)


def next_reminder_at(event: Event) -> datetime | None:
    is_open = event.status == Event.Status.OPEN
    time, leads = (
        (event.starts_at, _BEFORE_THE_START) if is_open else (event.ends_at, _BEFORE_THE_END)
    )
    times = [time - lead for lead in leads if time]
    return min((each for each in times if each > event.reminded_at), default=None)


def give_back(gap: timedelta) -> None:
    """After an outage, in which nobody could show up or play."""
    running = Event.objects.filter(status=Event.Status.RUNNING, format=Event.Format.SWISS)
    lock(running)
    running.update(
        dealt_at=F("dealt_at") + gap,
        round_over_at=F("round_over_at") + gap,
        revision=F("revision") + 1,
    )
