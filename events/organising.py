"""What an organiser can do. Each act but starting is logged, for the event's page."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import limits
from accounts.access import check_not_muted
from accounts.models import User
from events import access, creating, entering, homework, results, rounds, steps, telling
from events.changes import changing, check_not_over
from events.models import Act, Entrant, Event, EventTable
from lobbies.chat import clean_message
from pwuca_core.refusals import Refusal

MAX_ACTS = 1000
OUTCOMES = {"1-0": (1, 0), "draw": (0.5, 0.5), "0-1": (0, 1), "0-0": (0, 0)}
_REOPENED_WITHIN = timedelta(days=1)


@contextmanager
def _organising(event: Event, user: User) -> Iterator[Event]:
    with changing(event, user) as event:
        access.check_organiser(event, user)
        if event.acts.count() >= MAX_ACTS:
            message = _("An event’s log holds %(count)s changes, and this one is full.")
            raise Refusal("too_many_acts", message % {"count": MAX_ACTS}, 409)
        yield event


def start(event: Event, user: User) -> None:
    """Start the event, or during a break its next round."""
    access.check_organiser(event, user)
    check_not_over(event)
    if event.is_homework:  # It is open from its creation.
        return
    if event.status == Event.Status.RUNNING and not is_in_break(event):
        raise Refusal("started", _("This round has already started."), 409)
    before = event.round
    while event.round == before:  # Someone may enter or leave while it is being paired.
        check_not_over(event)
        count, least = (
            len(rounds.available(event)),
            2 if event.round else rounds.FEWEST[event.format],
        )
        if count < least:
            message = _("It takes at least %(least)s players, and has %(count)s.")
            raise Refusal("player_count", message % {"least": least, "count": count}, 409)
        rounds.pair(event)
        event.refresh_from_db()
    if event.dealt_at is None:
        rounds.deal(event)


def is_in_break(event: Event) -> bool:
    is_running = event.status == Event.Status.RUNNING
    return bool(is_running and event.round_over_at and event.round < (event.rounds or 0))


def withdraw(event: Event, user: User, entrant_id: int) -> None:
    """They forfeit what they are playing, and cannot come back by themselves."""
    with _organising(event, user) as event:
        check_not_over(event)
        entrant = _entrant(event, entrant_id)
        if entrant.status != Entrant.Status.REMOVED:
            event.entrants.filter(pk=entrant.pk).update(status=Entrant.Status.REMOVED)
            event.acts.create(kind=Act.Kind.WITHDREW, by=user, entrant=entrant)
            message = gettext_noop("The organiser has withdrawn you from %(title)s.")
            telling.tell(event, [entrant.user_id], message)


def readmit(event: Event, user: User, entrant_id: int) -> None:
    with _organising(event, user) as event:
        check_not_over(event)
        entrant = _entrant(event, entrant_id)
        if entrant.status in (Entrant.Status.REMOVED, Entrant.Status.ABSENT):
            if entrant.user is None or not entrant.user.is_active or entrant.user.is_banned:
                raise Refusal("not_found", _("That person has left the site."), 404)
            entering.let_back_in(event, entrant)
            event.acts.create(kind=Act.Kind.READMITTED, by=user, entrant=entrant)
            telling.tell(event, [entrant.user_id], gettext_noop("You are entered in %(title)s"))


def correct(event: Event, user: User, table_id: int, outcome: str) -> None:
    """It changes the standings. The game and its ratings stay as they are."""
    with _organising(event, user) as event:
        table = event.tables.filter(pk=table_id).exclude(second=None).first()
        if table is None:
            raise Refusal("unknown_table", _("This event has no such table."), 404)
        if not table.basis:
            raise Refusal("undecided", _("That game is still going. Wait for its result."), 409)
        if (table.first_points, table.second_points) != OUTCOMES[outcome]:
            before = table.result
            results.decide(table, EventTable.Basis.CORRECTED, OUTCOMES[outcome], table.spread)
            change = f"{before} → {table.result}"
            event.acts.create(kind=Act.Kind.CORRECTED, by=user, table=table, text=change)
            results.award_places(event)


def announce(event: Event, user: User, raw: str) -> None:
    check_not_muted(user)
    text = clean_message(raw)
    with _organising(event, user) as event:
        latest = event.acts.first()
        if latest and (latest.kind, latest.text) == (Act.Kind.ANNOUNCED, text):
            return
        limits.spend("announcement", user)
        event.acts.create(kind=Act.Kind.ANNOUNCED, by=user, text=text)
        hearers = event.entrants.active().exclude(user=user).exclude(user__blocks__blocked=user)
        message = gettext_noop("%(name)s: %(text)s")
        telling.tell(event, hearers.user_ids(), message, user, text=text)


def may_add_round(event: Event) -> bool:
    """The last game ends a Swiss at once, so one more round can be added for a while after."""
    is_recent = not event.finished_at or timezone.now() - event.finished_at < _REOPENED_WITHIN
    is_cut_off = event.ends_at and event.ends_at <= timezone.now()
    has_room = 0 < (event.rounds or 0) < rounds.MAX_ROUNDS
    return bool(event.is_swiss and has_room and is_recent and not is_cut_off)


def add_round(event: Event, user: User, number: int) -> None:
    """`number` is the new round's, so that asking twice adds one."""
    with _organising(event, user) as event:
        if number <= (event.rounds or 0):
            return
        if not may_add_round(event) or number != (event.rounds or 0) + 1:
            raise Refusal("no_more_rounds", _("That round cannot be added."), 409)
        event.rounds = number
        event.acts.create(kind=Act.Kind.ADDED_ROUND, by=user, text=str(number))
        if event.is_finished:
            event.status, event.finished_at = Event.Status.RUNNING, None
            event.round_over_at = timezone.now()
            results.award_places(event)
            message = gettext_noop("%(title)s has one more round.")
            telling.tell(event, event.entrants.active().user_ids(), message)


def add_try(event: Event, user: User, number: int) -> None:
    """`number` is the new count, so that asking twice adds one."""
    with _organising(event, user) as event:
        if event.is_homework and event.tries + 1 == number <= homework.MAX_TRIES:
            event.tries = number
            event.acts.create(kind=Act.Kind.ADDED_TRY, by=user)


def move_end(event: Event, user: User, ends_at: datetime) -> None:
    """Homework that was due opens again."""
    with _organising(event, user) as event:
        if not event.is_homework:
            check_not_over(event)
        is_to_start = event.starts_at and event.starts_at > timezone.now()
        creating.check_times(event.starts_at if is_to_start else None, ends_at)
        if event.is_rated and event.round and not (event.ends_at and event.ends_at <= ends_at):
            # Or an organiser who is ahead in a rated game could make it count at once.
            message = _("The end of a rated event can only be put later. You can still end early.")
            raise Refusal("rated", message, 409)
        if event.ends_at != ends_at:
            event.ends_at, event.reminded_at = ends_at, timezone.now()
            if event.is_homework:
                event.status, event.finished_at, event.stopped_by = Event.Status.RUNNING, None, ""
            event.acts.create(kind=Act.Kind.MOVED_END, by=user)


def end_early(event: Event, user: User) -> None:
    with changing(event, user) as event:
        access.check_organiser(event, user)
        if not (event.is_finished or event.stopped_by):
            event.stopped_by = Event.Stopper.ORGANISER
            rounds.stop(event, Act.Kind.ENDED, user)
    steps.advance(event.pk)


def close(event: Event) -> None:
    """For a moderator. Its games end, and its page and its podium go."""
    with changing(event) as event:
        event.stopped_by, event.is_public = Event.Stopper.MODERATOR, False
        rounds.stop(event, Act.Kind.CLOSED)
        results.award_places(event)
        telling.take_back(event)


def _entrant(event: Event, entrant_id: int) -> Entrant:
    if entrant := event.entrants.filter(pk=entrant_id).first():
        return entrant
    raise Refusal("unknown_entrant", _("That person is not in this event."), 404)
