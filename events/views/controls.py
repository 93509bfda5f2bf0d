"""The buttons of an event's pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import person
from events import access, creating, entering, homework, organising
from events.forms import ControlForm, EndForm
from pwuca_core.forms import done, valid_data


@require_POST
def control(request: HttpRequest, code: str, action: str) -> HttpResponse:
    event, user = access.requested_event(request, code), person(request)
    sent = valid_data(ControlForm(request.POST))
    number = sent["number"] or 0
    match action:
        case "leave":
            entering.leave(event, user)
            return done(request)
        case "practise":
            return done(request, to=homework.practise(event, user).get_absolute_url())
        case "start":
            organising.start(event, user)
            return done(request)
        case "next-season":
            return done(request, to=creating.next_season(event, user).get_absolute_url())
        case "withdraw":
            organising.withdraw(event, user, number)
        case "readmit":
            organising.readmit(event, user, number)
        case "correct" if sent["outcome"]:
            organising.correct(event, user, number, sent["outcome"])
        case "announce":
            organising.announce(event, user, sent["text"])
        case "add-round":
            organising.add_round(event, user, number)
        case "add-try":
            organising.add_try(event, user, number)
        case "move-end":
            organising.move_end(event, user, valid_data(EndForm(request.POST))["ends_at"])
        case "end":
            organising.end_early(event, user)
        case _:
            raise Http404
    return done(request, _("Saved."), event.get_absolute_url())
