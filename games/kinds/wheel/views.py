"""Word Wheel's own pages: the topics with a player's bests, and starting a game alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import visitor
from accounts.guests import visitor_or_new_guest
from games.kinds.base import Player
from games.kinds.wheel import kind, menu
from games.kinds.wheel.models import MissedWord
from games.play.starting import start_game
from games.tables.options import check_playable
from pwuca_core.forms import done


@require_safe
def topics(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    offers = (menu.personal(user) if user else []) + menu.common()
    bests = menu.bests_of(user) if user else {}
    context = {
        "kind": kind,
        "topics": [(offer, bests.get(offer.slug)) for offer in offers],
        "missed": MissedWord.objects.filter(user=user) if user else [],
    }
    return render(request, "games/wheel/topics.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    user = visitor_or_new_guest(request)
    options = {"topic": request.POST.get("topic", "")}
    check_playable(kind, options)
    game = start_game(kind, options, [Player(user, user.name)], user)
    return done(request, to=game.get_absolute_url())
