"""An event's pages."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.access import visitor
from accounts.models import User
from events import access, entering, files, homework, listing
from events.forms import EndForm
from events.models import Event
from events.overview import Overview, OwnPart
from games.models import Game
from games.rules.contract import Json
from lobbies.views.naming import come_in, name_form
from pwuca_core.addresses import public_url
from pwuca_core.streaming import streamed_csv

_LISTED = 50


@require_safe
def event_list(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    context = {
        "own_events": listing.own(user)[:_LISTED] if user else [],
        "public_events": [] if user and user.is_pupil else listing.public()[:_LISTED],
    }
    return render(request, "events/list.html", context)


@never_cache
def event_page(request: HttpRequest, code: str) -> HttpResponse:
    """A POST enters, or opens the homework."""
    event, form = access.requested_event(request, code), name_form(request)
    if event.is_homework and access.entry_of(event, visitor(request)):
        form = None  # One who is back keeps their name, even if an account has since taken it.

    def enter(user: User) -> Game | Event:
        if event.is_homework:
            return homework.play(event, user)
        entering.join(event, user)
        return event

    check_name = partial(entering.check_name_is_free, event, owner=visitor(request))
    if answer := come_in(request, form, check_name, enter):
        return answer
    context: Json = _context(request, event) | {"form": form}
    if event.is_homework:
        context["progress"] = homework.progress_of(event, context["own"].entrant)
        return render(request, "events/homework.html", context)
    return render(request, f"events/{'parts' if 'parts' in request.GET else 'event'}.html", context)


@require_safe
@never_cache
def cross_table(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "events/cross_table.html", _context(request, _contest(request, code)))


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    event = _contest(request, code)
    context = {"is_screen": True, "takes_entries": not OwnPart(event, None).why_not_enter}
    return render(request, "events/screen.html", _context(request, event) | context)


@require_safe
@never_cache
def manage(request: HttpRequest, code: str) -> HttpResponse:
    event = access.requested_event(request, code)
    access.check_organiser(event, visitor(request))
    context = _context(request, event) | {"end_form": EndForm(initial={"ends_at": event.ends_at})}
    return render(request, "events/manage.html", context)


@require_safe
def standings_csv(request: HttpRequest, code: str) -> HttpResponseBase:
    event = _contest(request, code)
    limits.spend("replay", limits.who(request))
    lines = files.standings_lines(event)
    return streamed_csv(lines, limits.owner(request), "standings.csv")


@require_safe
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    event = access.requested_event(request, code)
    return HttpResponse(
        files.calendar(event, public_url(request, event.get_absolute_url())),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="event.ics"'},
    )


def _contest(request: HttpRequest, code: str) -> Event:
    """Homework has no standings: a pupil sees nobody's results but their own."""
    event = access.requested_event(request, code)
    if event.is_homework:
        raise Http404
    return event


def _context(request: HttpRequest, event: Event) -> Json:
    return {
        "event": event,
        "overview": Overview(event),
        "own": OwnPart(event, visitor(request)),
        "invite_url": public_url(request, event.get_absolute_url()),
    }
