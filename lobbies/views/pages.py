"""A lobby's pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import person, visitor
from games.rules.contract import Json
from games.tables.options import OptionsForm
from games.tables.table import Table
from games.views.tables import table_context
from lobbies import access, hosting
from lobbies.forms import SetupForm, own_choices, presets
from lobbies.models import Lobby
from lobbies.overview import Overview
from lobbies.views.entering import join_page
from pwuca_core.addresses import public_url
from pwuca_core.forms import refusal_shown_in


def lobby_context(request: HttpRequest, lobby: Lobby) -> Json:
    return {
        "lobby": lobby,
        "overview": Overview(lobby, visitor(request)),
        "invite_url": public_url(request, lobby.get_absolute_url()),
    }


@never_cache
def lobby(request: HttpRequest, code: str) -> HttpResponse:
    found = access.requested_lobby(request, code)
    if access.membership(found, visitor(request)) is None:
        return join_page(request, found)
    if request.method == "POST" or code != found.code:
        return redirect(found)
    context = lobby_context(request, found) | {"followed_lobby": found}
    return render(request, "lobbies/lobby.html", context)


@require_safe
@never_cache
def parts(request: HttpRequest, code: str) -> HttpResponse:
    """The regions of the lobby's page, or of its panel beside a game, as they are now."""
    found = access.requested_lobby(request, code)
    access.check_member(found, visitor(request))
    template = "lobbies/panel_parts.html" if "panel" in request.GET else "lobbies/lobby_parts.html"
    return render(request, template, lobby_context(request, found))


def settings(request: HttpRequest, code: str) -> HttpResponse:
    found, user = access.requested_lobby(request, code), person(request)
    access.check_in_charge(found, user)
    data = request.POST or None
    setup = SetupForm(data, kind=found.kind, initial=vars(found))
    options = OptionsForm(found.kind, user, data, found.options)
    if setup.is_valid() and options.is_valid():
        with refusal_shown_in(setup):
            chosen = own_choices(options, setup.setup(), bool(found.bots))
            hosting.configure(found, user, chosen, setup.setup())
            return redirect(found)
    context = {"lobby": found, "kind": found.kind, "setup": setup, "options": options}
    context["presets"] = presets(found.kind, bool(found.bots))
    return render(request, "lobbies/settings.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """For a TV. It takes no seat and shows a spectator's view, whoever is signed in."""
    found, user = access.requested_lobby(request, code), visitor(request)
    access.check_not_shut_out(found, user)
    overview = Overview(found, None)
    context = lobby_context(request, found) | {"overview": overview, "is_screen": True}
    context["may_move_on"] = Overview(found, user).may_move_on
    if "parts" in request.GET:
        return render(request, "lobbies/screen_parts.html", context)
    if overview.screen_game:
        table = Table.load(overview.screen_game.pk)
        context |= table_context(request, table, table.game.watch_key, spectate=True)
    return render(request, "lobbies/screen.html", context)
