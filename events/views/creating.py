"""The form that makes an event."""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import account_required, person
from events import classes, creating
from events.forms import ContestForm, HomeworkForm
from events.models import Event
from events.views.options import GENTLE, options_form
from games.kinds import find_kind
from games.tables.options import OptionsForm
from lobbies.forms import presets
from pwuca_core.forms import refusal_shown_in


@account_required
def new(request: HttpRequest, classroom_id: int | None = None) -> HttpResponse:
    user, data = person(request), request.POST or None
    event_format = request.GET.get("format", Event.Format.SWISS)
    if event_format not in Event.Format.values:
        raise Http404
    classroom = None if classroom_id is None else classes.find_class(classroom_id, user)
    kinds = creating.kinds_for(event_format)
    kind = find_kind(request.GET.get("game") or kinds[0].slug)
    event = Event(format=event_format, kind_slug=kind.slug, classroom=classroom)
    if event.is_homework:
        next_week = timezone.localtime().replace(hour=18, minute=0) + timedelta(days=7)
        setup: HomeworkForm | ContestForm = HomeworkForm(data, initial={"ends_at": next_week})
    else:
        setup = ContestForm(data, kind, event_format, classroom is not None)
    options = options_form(request, kind, GENTLE if classroom or event.is_homework else {})
    _fit(options, event)
    if setup.is_valid() and options.is_valid():
        for name, value in (setup.cleaned_data | {"options": options.options}).items():
            setattr(event, name, value)
        with refusal_shown_in(setup):
            return redirect(creating.create(user, event))
    context = {"event": event, "kind": kind, "kinds": kinds, "formats": Event.Format.choices}
    context |= {"setup": setup, "options": options, "presets": presets(kind)}
    return render(request, "events/new.html", context)


def _fit(options: OptionsForm, event: Event) -> None:
    """An event's tables have no host to set a pace, and homework is one whole list."""
    options.fields.pop("pace", None)
    if event.is_homework:
        options.fields["words"].help_text = _("Leave it empty for the whole list.")
        for name in event.kind.list_options(""):
            menu: Any = options.fields[name]
            menu.required, menu.choices = True, [("", ""), *(c for c in menu.choices if c[0])]
