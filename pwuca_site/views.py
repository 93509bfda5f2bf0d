from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import visitor
from games.history import games_in_progress
from games.kinds import KINDS
from lobbies.models import Lobby


def front_page(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    context = {
        "kinds": KINDS.values(),
        "flagship": next(iter(KINDS.values())),
        "my_games": games_in_progress(user) if user else [],
        "my_lobbies": Lobby.objects.joined_by(user)[:10] if user else [],
        "open_lobbies": Lobby.objects.listed()[:30],
    }
    return render(request, "site/front.html", context)
