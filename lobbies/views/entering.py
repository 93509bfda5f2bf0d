"""The ways into a lobby."""

import re
from urllib.parse import unquote

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.access import account_required, person, visitor
from accounts.forms import GuestNameForm
from accounts.guests import check_guests_welcome, visitor_or_new_guest
from accounts.models import User
from games.kinds import KINDS, find_kind
from games.tables.languages import asked_language, in_language
from games.tables.options import OptionsForm
from lobbies import access, hosting, membership
from lobbies.forms import SetupForm, own_choices, presets
from lobbies.models import Lobby
from lobbies.overview import Overview
from pwuca_core.refusals import Refusal


@require_safe
def by_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    # A pasted link works as well as a code, whatever a messenger has put around it.
    link = re.search(r"/l/(\w+)", unquote(typed))
    code = link[1] if link else re.split("[?#]", typed)[0].strip().rstrip("/").rpartition("/")[2]
    return redirect(access.requested_lobby(request, code[:40]))


@require_safe
def public_list(request: HttpRequest) -> HttpResponse:
    return render(request, "lobbies/list.html", {"open_lobbies": Lobby.objects.listed()[:30]})


@account_required
def new(request: HttpRequest) -> HttpResponse:
    user, data = person(request), request.POST or None
    kind = find_kind(request.GET.get("game") or next(iter(KINDS)))
    setup = SetupForm(data, kind=kind)
    linked = {name: request.GET[name] for name in kind.option_choices(user) if name in request.GET}
    current = in_language(kind, kind.form_options(False, False), asked_language(request)) | linked
    options = OptionsForm(kind, user, data, current, is_linked=True)
    if setup.is_valid() and options.is_valid():
        chosen = own_choices(options, setup.setup())
        try:
            return redirect(hosting.open_lobby(user, kind, chosen, setup.setup()))
        except Refusal as refusal:
            setup.add_error(None, refusal.message)
    context = {"kind": kind, "kinds": KINDS.values(), "setup": setup, "options": options}
    return render(request, "lobbies/new.html", context | {"presets": presets(kind)})


def join_page(request: HttpRequest, lobby: Lobby) -> HttpResponse:
    """What someone who has the link sees until they join."""
    access.check_may_join(lobby, visitor(request))
    form = name_form(request)
    if request.method == "POST" and (form is None or form.is_valid()):
        try:
            if form:
                check_guests_welcome()
                membership.check_name_is_free(lobby, form.cleaned_data["name"])
            membership.join(lobby, named_user(request, form), sits_out="watch" in request.POST)
            return redirect(lobby.game_in_progress or lobby)
        except Refusal as refusal:
            if refusal.code == "signed_out":
                return redirect_to_login(lobby.get_absolute_url())
            if form is None:
                raise
            form.add_error("name", refusal.message)
    context = {"lobby": lobby, "overview": Overview(lobby, None), "form": form}
    return render(request, "lobbies/join.html", context)


def name_form(request: HttpRequest) -> GuestNameForm | None:
    """The form that asks a guest's name, or None for a pupil or someone with an account."""
    user = visitor(request)
    if user and (user.is_pupil or not user.is_guest):
        return None
    data = request.POST if "name" in request.POST else None
    return GuestNameForm(data, initial={"name": user.guest_name if user else ""})


def named_user(request: HttpRequest, form: GuestNameForm | None) -> User:
    user = visitor_or_new_guest(request)
    if form and form.cleaned_data["name"] != user.guest_name:
        membership.rename_guest(user, form.cleaned_data["name"])
    return user
