"""Clocks and idle games. Every process runs these; the database makes each thing happen once."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import OperationalError, transaction
from django.db.models import Exists, F, Q
from django.utils import timezone
from django.utils.module_loading import import_string

from games.kinds import KINDS
from games.models import OUTAGE, SLOW, Game, Move, Pulse, Seat
from games.play.absence import WARNING
from games.play.desertion import end_deserted
from games.play.interventions import force_out
from games.play.moves import make_move
from games.rules.contract import Timeout
from games.tables.table import Table
from pwuca_core.locks import lock
from pwuca_core.moved import released_name
from pwuca_core.prepared import Soonest

logger = logging.getLogger(released_name(__name__))

TICK_SECONDS = 0.5
DESERTED_AFTER = timedelta(hours=1)
SET_ASIDE_FOR = timedelta(days=30)
"""How long a game waits if people may mean to come back to it."""
_STAMP_EVERY = timedelta(seconds=0.9)
_CLOCKS_DIFFER = timedelta(seconds=5)
"""A stamp this little ahead is from another machine. Any further, and the clock was set back."""
_TO_RECONNECT = timedelta(seconds=10)
"""After an outage every turn has at least this long, since browsers come back one by one."""
_RETRY = timedelta(seconds=30)
_BATCH = 100
_NEXT_DEADLINE = Soonest(Game, "deadline")


def tick() -> None:
    forgive_downtime()
    if not _NEXT_DEADLINE.has_come():
        return
    # In one query, so that no outage or restore can fall between the pulse and the clocks.
    is_up_to_date = Exists(Pulse.objects.filter(at__gt=timezone.now() - OUTAGE))
    due = Game.objects.out_of_time().filter(is_up_to_date, kind__in=KINDS).order_by("deadline")
    for game_id in due.values_list("pk", flat=True)[:_BATCH]:
        try:
            _expire(game_id)
        except OperationalError:
            raise  # The database is away, which is no fault of this game.
        except Exception:
            logger.exception("A clock could not expire")
            Game.objects.filter(pk=game_id).update(held_until=timezone.now() + _RETRY)


def forgive_downtime() -> None:
    """Note that the timers run. After an outage or a change of clock, first shift the deadlines."""
    last, now = Pulse.objects.get_or_create(pk=1)[0].at, timezone.now()
    # Stamping a slightly earlier time would look like an outage to the machine that is ahead.
    if -_CLOCKS_DIFFER < now - last < _STAMP_EVERY:
        return
    with transaction.atomic():
        if not Pulse.objects.select_for_update().filter(pk=1, at=last).exists():
            return  # Another process was first.
        now = timezone.now()  # The wait for the lock may be part of the outage.
        Pulse.objects.filter(pk=1).update(at=now)
        if now - last > OUTAGE or now < last:
            for name in settings.PWUCA_OUTAGE_LISTENERS:
                import_string(name)(now - last)
            lock(Game.objects.playing())  # In order, which an UPDATE would not keep.
        if now - last > OUTAGE:
            _give_back(last, now)
        elif now < last:
            _take_back(last, now)


def _give_back(last: datetime, now: datetime) -> None:
    Game.objects.playing().update(seen_at=F("seen_at") + (now - last))
    # Voters who were cut off have not gone away. Who they were may be lost with the cache.
    voting = Game.objects.playing().filter(warning__has_key="votes")
    Seat.objects.filter(game__in=voting, seen_at__isnull=False).update(seen_at=now)
    _shift_turns(now - last, now, Q(turn_started_at__lt=last + OUTAGE))


def _take_back(last: datetime, now: datetime) -> None:
    """Shift games back after the clock went back, except times that may have been set since."""
    gap, playing = now - last, Game.objects.playing()
    _shift_turns(gap, now, ~Q(turn_started_at__range=(now - _RETRY, now)))
    playing.filter(seen_at__gt=now).update(seen_at=now)
    playing.filter(bot_due_at__gt=now).update(bot_due_at=F("bot_due_at") + gap)
    playing.filter(held_until__gt=now + _RETRY).update(held_until=F("held_until") + gap)
    Seat.objects.filter(game__in=playing, seen_at__gt=now).update(seen_at=F("seen_at") + gap)
    # A move in the future would keep its player from ever seeming absent.
    Move.objects.filter(game__in=playing, played_at__gt=now).update(played_at=F("played_at") + gap)
    for game in playing.filter(warning__has_key="ends_at").select_for_update().only("warning"):
        if game.warning and game.warning["ends_at"] > (now + WARNING).timestamp():
            warning = game.warning | {"ends_at": game.warning["ends_at"] + gap.total_seconds()}
            playing.filter(pk=game.pk).update(warning=warning, revision=F("revision") + 1)


def _shift_turns(gap: timedelta, now: datetime, began_before: Q) -> None:
    """Add `gap` to the times of running turns. A paused game is shifted as it resumes."""
    running = Game.objects.playing().filter(paused_at=None)
    running.filter(began_before).update(
        deadline=F("deadline") + gap,
        turn_started_at=F("turn_started_at") + gap,
        alerted_at=F("alerted_at") + gap,
        revision=F("revision") + 1,
    )
    running.filter(deadline__lt=now + _TO_RECONNECT).update(
        deadline=now + _TO_RECONNECT, revision=F("revision") + 1
    )


def are_running() -> bool:
    return Pulse.objects.filter(at__gt=timezone.now() - 5 * OUTAGE).exists()


def abandon_deserted_games() -> None:
    now = timezone.now()
    can_wait = Q(is_public=False) & (
        Q(turn_seconds=None, bank_seconds=None) | Q(paused_at__isnull=False)
    )
    long_unopened = Q(seen_at__lt=now - SET_ASIDE_FOR)
    live = Game.objects.live().filter(~can_wait | long_unopened, seen_at__lt=now - DESERTED_AFTER)
    # Time-outs alone do not end every game, and a rating must not wait for ever.
    slow = Game.objects.playing().filter(SLOW, long_unopened, is_rated=True)
    for game_id in (live | slow).filter(kind__in=KINDS).values_list("pk", flat=True)[:_BATCH]:
        try:
            end_deserted(game_id)
        except Exception:
            logger.exception("A deserted game could not be ended")


def _expire(game_id: str) -> None:
    table = Table.load(game_id)
    for seat in list(table.game.waiting_on):

        def is_due(table: Table, seat: int = seat) -> bool:
            game, now = table.game, timezone.now()
            is_held = game.paused_at or (game.held_until and game.held_until > now)
            # A computer player is late only if its process died, and another takes that turn up.
            grace = _RETRY if table.seats[seat].bot_level and game.bot_due_at else timedelta()
            return (
                bool(game.deadline and game.deadline + grace <= now)
                and not is_held
                and seat in game.waiting_on
            )

        if table.game.banks and not table.seats[seat].bot_level:
            with transaction.atomic():
                table = table.locked()
                if is_due(table):
                    force_out(table, seat, "time")
        else:
            table = make_move(table, seat, Timeout(type="timeout"), is_due)
