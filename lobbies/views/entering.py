"""The ways into a lobby."""

import re
from functools import partial
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.access import account_required, person, visitor
from accounts.models import User
from games.kinds import KINDS, find_kind
from games.kinds.base import Kind
from games.models import Game
from games.rules.contract import Json
from games.tables.languages import asked_language, in_language
from games.tables.options import OptionsForm
from lobbies import access, hosting, membership
from lobbies.forms import SetupForm, own_choices, presets
from lobbies.models import Lobby
from lobbies.overview import Overview
from lobbies.views.naming import come_in, name_form
from pwuca_core.forms import refusal_shown_in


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
    user = person(request)
    kind = find_kind(request.GET.get("game") or next(iter(KINDS)))
    setup = SetupForm(request.POST or None, kind=kind)
    options = linked_options_form(request, kind, kind.form_options(False, False))
    if setup.is_valid() and options.is_valid():
        chosen = own_choices(options, setup.setup())
        with refusal_shown_in(setup):
            return redirect(hosting.open_lobby(user, kind, chosen, setup.setup()))
    context = {"kind": kind, "kinds": KINDS.values(), "setup": setup, "options": options}
    return render(request, "lobbies/new.html", context | {"presets": presets(kind)})


def linked_options_form(request: HttpRequest, kind: Kind, preselected: Json) -> OptionsForm:
    """In the reader's language. A link can name a word list in its query."""
    user = person(request)
    linked = {name: request.GET[name] for name in kind.option_choices(user) if name in request.GET}
    current = in_language(kind, preselected, asked_language(request)) | linked
    return OptionsForm(kind, user, request.POST or None, current, is_linked=True)


def join_page(request: HttpRequest, lobby: Lobby) -> HttpResponse:
    """What someone who has the link sees until they join."""
    access.check_may_join(lobby, visitor(request))

    def join(user: User) -> Game | Lobby:
        membership.join(lobby, user, sits_out="watch" in request.POST)
        return lobby.game_in_progress or lobby

    form = name_form(request)
    if answer := come_in(request, form, partial(membership.check_name_is_free, lobby), join):
        return answer
    context = {"lobby": lobby, "overview": Overview(lobby, None), "form": form}
    return render(request, "lobbies/join.html", context)
