"""Who may find an event, enter it, run it, and watch its games."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import classrooms, limits
from accounts.access import visitor
from accounts.blocks import has_blocked
from accounts.models import User
from events.changes import no_such_event
from events.models import Entrant, Event, EventTable
from games.models import Game
from pwuca_core.addresses import request_address
from pwuca_core.refusals import Refusal


def find_event(code: str, user: User | None, address: str) -> Event:
    """Whoever has the code may look, unless it is a class's. Wrong codes count by address."""
    event = Event.objects.defer("words").filter(code=code.upper()).first()
    if event is None:
        limits.spend("wrong_code", address)
        raise no_such_event()
    if not (event.is_public or is_organiser(event, user) or entry_of(event, user)):
        # Past the limit a right guess is refused too, or guessing would still pay.
        limits.check("wrong_code", address)
    if event.classroom_id:
        classrooms.check_belongs(user, event.classroom_id)
    if event.stopped_by == Event.Stopper.MODERATOR:
        raise Refusal("event_closed", _("A moderator closed this event."), 409)
    return event


def requested_event(request: HttpRequest, code: str) -> Event:
    return find_event(code, visitor(request), request_address(request))


def entry_of(event: Event, user: User | None) -> Entrant | None:
    return event.entrants.filter(user=user).first() if user else None


def is_organiser(event: Event, user: User | None) -> bool:
    """A class's events are run by whoever teaches it now."""
    if event.classroom_id:
        return classrooms.teaches(user, event.classroom_id)
    return user is not None and user.pk == event.organiser_id


def organisers_of(event: Event) -> list[int | None]:
    if event.classroom:
        return list(event.classroom.teachers.values_list("pk", flat=True))
    return [event.organiser_id]


def check_organiser(event: Event, user: User | None) -> None:
    if not is_organiser(event, user):
        raise Refusal("not_organiser", _("Only the organiser can do that."), 403)


def check_may_enter(event: Event, user: User) -> None:
    # Being blocked reads like being withdrawn, so that a block stays private.
    if event.entrants.filter(user=user, status=Entrant.Status.REMOVED).exists() or has_blocked(
        event.organiser_id, user
    ):
        raise Refusal("removed", _("The organiser has closed this event to you."), 403)
    if event.is_rated and user.is_guest:
        raise Refusal("account_needed", _("A rated event needs an account."), 403)
    classrooms.check_may_come(user, event.classroom_id, event.organiser, event.is_public)


def may_watch(game: Game, user: User | None) -> bool:
    """Named in `PWUCA_GAME_GATES`."""
    if (table := EventTable.objects.at(game)) is None:
        return False
    event = table.event
    if event.is_homework:
        if not is_organiser(event, user):
            message = _("Only its player and their teacher can look at homework.")
            raise Refusal("homework_secret", message, 403)
        return True
    if event.classroom_id:
        classrooms.check_belongs(user, event.classroom_id)
    entrant = entry_of(event, user)
    if event.is_swiss and event.kind.is_race and not _is_past_secrets(table, entrant):
        message = _(
            "No peeking: every table of this round has the same words. The games open once you "
            "have finished yours, or when the round is over."
        )
        raise Refusal("round_secret", message, 403)
    return event.is_public or entrant is not None or is_organiser(event, user)


def _is_past_secrets(table: EventTable, entrant: Entrant | None) -> bool:
    of_round = table.event.tables.filter(round=table.round)
    if not of_round.unfinished().exists():
        return True
    return bool(entrant and of_round.of(entrant).filter(game__status=Game.Status.FINISHED).exists())
