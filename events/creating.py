"""Making an event."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import classrooms, limits
from accounts.access import check_not_muted
from accounts.locks import lock_person
from accounts.models import User
from events import access, homework, rounds, telling, timetable
from events.changes import changing
from events.models import Entrant, Event
from games.clocks import Clock
from games.kinds import kinds_for_two
from games.kinds.base import Kind
from games.tables.clocks import check_clock
from games.tables.options import check_playable, latest_options, resolved
from pwuca_core.locks import lock
from pwuca_core.refusals import Refusal

MAX_UNFINISHED = 100
"""For each organiser."""


def kinds_for(event_format: str) -> list[Kind]:
    return homework.kinds() if event_format == Event.Format.HOMEWORK else kinds_for_two()


def create(organiser: User, event: Event) -> Event:
    """Check and store an unsaved event. A class's pupils are entered at once."""
    _check_organiser(organiser, event)
    _check_game(event)
    check_times(event.starts_at, event.ends_at)
    if event.is_homework:
        homework.prepare(event)
    limits.spend("event", organiser)
    with transaction.atomic():
        pupils = User.objects.filter(classroom=event.classroom_id or 0)
        lock(pupils | User.objects.filter(pk=organiser.pk))
        lock_person(organiser)
        event.organiser = organiser
        event.save()
        keys = list(pupils.values_list("pk", flat=True))
        if len(keys) > (most := rounds.MOST[event.format]):
            message = _("This event takes %(most)s players, and the class has %(count)s.")
            raise Refusal("event_full", message % {"most": most, "count": len(keys)}, 409)
        _enter_all(event, keys)
    return event


def next_season(event: Event, user: User) -> Event:
    """A copy of a finished league, with those who saw it out. Asking again gives the same one."""
    with transaction.atomic():
        players = User.objects.filter(entries__in=event.entrants.active(), is_banned=False)
        keys = lock(User.objects.filter(pk__in=[user.pk, *players.values_list("pk", flat=True)]))
        with changing(event, user) as event:
            access.check_organiser(event, user)
            if known := Event.objects.filter(previous=event).first():
                return known
            if not (event.is_league and event.is_finished):
                raise Refusal("not_over", _("Only a finished league has a next season."), 409)
            kept = ("format", "title", "classroom", "kind_slug", "options", "is_rated", "is_public")
            season = Event(previous=event, season=event.season + 1, organiser=user)
            for name in (*kept, "clock", "season_days"):
                setattr(season, name, getattr(event, name))
            _check_organiser(user, season)
            _check_game(season)
            limits.spend("event", user)
            season.save()
            welcome = players.filter(pk__in=keys).exclude(blocked_by__blocker=user)
            _enter_all(season, list(welcome.values_list("pk", flat=True)))
            return season


def check_times(starts_at: datetime | None, ends_at: datetime | None) -> None:
    now = timezone.now()
    for time in filter(None, (starts_at, ends_at)):
        if time <= now:
            raise Refusal("bad_time", _("That time has already passed."))
        if time > now + timetable.FURTHEST:
            raise Refusal("bad_time", _("Choose a time within a year."))
    if starts_at and ends_at and ends_at <= starts_at:
        raise Refusal("bad_time", _("The end must come after the start."))


def _enter_all(event: Event, user_ids: list[int]) -> None:
    Entrant.objects.bulk_create(Entrant(event=event, user_id=key) for key in user_ids)
    given = gettext_noop("You have homework: %(title)s")
    message = given if event.is_homework else gettext_noop("You are entered in %(title)s")
    telling.tell(event, (key for key in user_ids if key != event.organiser_id), message)


def _check_organiser(user: User, event: Event) -> None:
    if user.is_guest:
        raise Refusal("account_needed", _("Organising an event needs an account."), 403)
    if event.title:
        check_not_muted(user)
    if event.classroom_id:
        classrooms.check_teaches(user, event.classroom_id)
    if (event.classroom_id or event.is_homework) and (event.is_public or event.is_rated):
        raise Refusal("bad_event", _("Schoolwork cannot be public or rated."))
    if user.events.exclude(status=Event.Status.FINISHED).count() >= MAX_UNFINISHED:
        message = _("You are running %(count)s events. End one first.")
        raise Refusal("too_many_events", message % {"count": MAX_UNFINISHED}, 409)


def _check_game(event: Event) -> None:
    kind = event.kind
    if kind not in (kinds := kinds_for(event.format)):
        message = _("%(game)s does not suit this kind of event. Choose one of these: %(games)s.")
        games = ", ".join(str(each.title) for each in kinds)
        raise Refusal("unsuitable_game", message % {"game": kind.title, "games": games})
    defaults = kind.default_options(event.is_public, event.is_rated)
    event.options = resolved(kind, defaults | kind.upgrade_options(event.options))
    if event.is_homework:
        event.clock = Clock()
        return
    check_playable(kind, event.options, 2)
    check_clock(kind, event.clock)
    if event.is_rated and not kind.may_be_rated(latest_options(kind, event.options)):
        raise Refusal("unratable", _("Games with these options cannot be rated."))
    if not event.clock.longest_turn:
        event.clock = timetable.usual_clock(kind, event.format)
