"""A teacher's pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import account_required, person
from accounts.models import User
from events import classes, homework, listing, marking
from events.forms import ClassForm, ControlForm, RosterForm
from events.models import Card
from events.views.options import IN_CLASS, options_form
from games.kinds import KINDS, find_kind
from lobbies.forms import SetupForm, own_choices, presets
from pwuca_core.addresses import public_url
from pwuca_core.forms import done, refusal_shown_in, valid_data

_EVENTS_SHOWN = 100


@account_required
def class_list(request: HttpRequest) -> HttpResponse:
    """A POST makes a class."""
    user, form = person(request), ClassForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_in(form, "names"):
            sent = form.cleaned_data
            return redirect(classes.create(user, sent["name"], sent["names"]))
    return render(request, "events/classes.html", {"form": form, "taught": user.classrooms.all()})


@account_required
@never_cache
def class_page(request: HttpRequest, classroom_id: int) -> HttpResponse:
    """A POST adds pupils."""
    user, form = person(request), RosterForm(request.POST or None)
    classroom = classes.find_class(classroom_id, user)
    if form.is_valid():
        with refusal_shown_in(form, "names"):
            known = ", ".join(classes.add_pupils(classroom, user, form.cleaned_data["names"]))
            message = _("Already in the class, so not added again: %(names)s") % {"names": known}
            return done(request, message if known else _("Saved."), classroom.get_absolute_url())
    context = {
        "classroom": classroom,
        "form": form,
        "pupils": sorted(classroom.pupils.all(), key=_by_name),
        "teachers": classes.teachers_of(classroom),
        "events": listing.with_counts(classroom.events.order_by("-pk"))[:_EVENTS_SHOWN],
        "lobbies": classroom.lobbies.filter(closed_at=None).select_related("host"),
        "races": marking.races_of(classroom),
    }
    return render(request, "events/class.html", context)


@require_safe
@account_required
@never_cache
def cards(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classes.find_class(classroom_id, person(request))
    found = Card.objects.filter(pupil__classroom=classroom).select_related("pupil")
    only = valid_data(ControlForm(request.GET))["number"]
    shown = sorted(found.filter(pupil=only) if only else found, key=lambda c: _by_name(c.pupil))
    context = {"classroom": classroom, "cards": shown, "url": public_url(request, reverse("card"))}
    return render(request, "events/cards.html", context)


@account_required
def new_lobby(request: HttpRequest, classroom_id: int) -> HttpResponse:
    user = person(request)
    classroom = classes.find_class(classroom_id, user)
    kind = find_kind(request.GET.get("game") or homework.kinds()[0].slug)
    setup = SetupForm(request.POST or None, kind=kind, initial={"title": classroom.name})
    del setup.fields["is_public"], setup.fields["is_rated"]
    options = options_form(request, kind, IN_CLASS)
    if setup.is_valid() and options.is_valid():
        with refusal_shown_in(setup):
            chosen = own_choices(options, setup.setup())
            return redirect(classes.open_lobby(classroom, user, kind, chosen, setup.setup()))
    context = {"kind": kind, "kinds": KINDS.values(), "setup": setup, "options": options}
    return render(request, "lobbies/new.html", context | {"presets": presets(kind)})


@require_POST
@account_required
def control(request: HttpRequest, classroom_id: int, action: str) -> HttpResponse:
    user, sent = person(request), valid_data(ControlForm(request.POST))
    classroom, number = classes.find_class(classroom_id, user), sent["number"] or 0
    to = classroom.get_absolute_url()
    match action:
        case "replace-card":
            classes.replace_card(classroom, user, number)
            to = reverse("cards", args=[classroom.pk], query={"number": number})
        case "rename":
            classes.rename_pupil(classroom, user, number, sent["text"])
        case "erase-pupil":
            classes.erase_pupil(classroom, user, number)
        case "chat":
            classes.set_chat(classroom, user, bool(number))
        case "add-teacher":
            classes.add_teacher(classroom, user, sent["text"])
        case "remove-teacher":
            classes.remove_teacher(classroom, user, number)
            to = reverse("classes") if number == user.pk else to
        case "erase":
            classes.erase(classroom)
            to = reverse("classes")
        case _:
            raise Http404
    return done(request, _("Saved."), to)


def _by_name(pupil: User) -> str:
    return pupil.name.casefold()
