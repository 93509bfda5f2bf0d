"""Entering an event, leaving it, and coming back."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import check_no_namesake
from events import access, rounds
from events.changes import changing, check_not_over
from events.models import Entrant, Event, EventTable
from pwuca_core.refusals import Refusal

LATE_POINTS = 0.5


def join(event: Event, user: User) -> Entrant:
    """Enter, or come back. Doing it again changes nothing."""
    entrant = access.entry_of(event, user)
    if entrant and entrant.status == Entrant.Status.IN:
        return entrant
    with changing(event, user) as event:
        return enter_or_return(event, user)


def enter_or_return(event: Event, user: User) -> Entrant:
    """Call inside `changing`."""
    check_not_over(event)
    access.check_may_enter(event, user)
    entrant = access.entry_of(event, user) or _enter(event, user)
    let_back_in(event, entrant)
    return entrant


def let_back_in(event: Event, entrant: Entrant) -> None:
    if entrant.status == Entrant.Status.IN:
        return
    if not event.tables.of(entrant).exists() or event.is_league:
        check_takes_entries(event)
    entrant.status = Entrant.Status.IN
    entrant.save(update_fields=["status"])


def check_takes_entries(event: Event) -> None:
    check_not_over(event)
    has_begun = event.status == Event.Status.RUNNING and not event.is_homework
    if has_begun and (event.is_league or 2 * event.round > (event.rounds or 0)):
        raise Refusal("entry_closed", _("It is too late to enter. You can still watch."), 409)
    if event.entrants.active().count() >= (most := rounds.MOST[event.format]):
        message = _("This event is full: it takes %(count)s players.")
        raise Refusal("event_full", message % {"count": most}, 409)


def check_name_is_free(event: Event, name: str, owner: User | None) -> None:
    others = User.objects.filter(entries__event=event).exclude(pk=owner.pk if owner else 0)
    check_no_namesake(name, others)


def leave(event: Event, user: User) -> None:
    """In a league this forfeits the games that are left."""
    with changing(event) as event:
        if event.is_finished:
            return
        own = event.entrants.filter(user=user).exclude(status=Entrant.Status.REMOVED)
        if event.status == Event.Status.OPEN:
            own.delete()
        else:
            own.update(status=Entrant.Status.LEFT)


def leave_all(user: User) -> None:
    """Call inside `personal_data.locking`."""
    for event in Event.objects.filter(entrants__user=user).exclude(status=Event.Status.FINISHED):
        leave(event, user)


def _enter(event: Event, user: User) -> Entrant:
    check_takes_entries(event)
    if event.entrants.count() >= 2 * rounds.MOST[event.format]:  # Those who left count here.
        raise Refusal("entry_closed", _("It is too late to enter. You can still watch."), 409)
    if user.is_guest and not user.is_pupil:
        check_name_is_free(event, user.name, user)
    entrant = event.entrants.create(user=user)
    if event.is_swiss and event.round:
        late = {"basis": EventTable.Basis.LATE, "first_points": LATE_POINTS}
        event.tables.create(round=event.round, first=entrant, **late)
    return entrant
