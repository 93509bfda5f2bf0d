"""Profiles and leaderboards."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import visitor
from accounts.names import account_named
from games.archive import profiles, ratings
from games.kinds import KINDS, find_kind


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = account_named(username)
    if player is None:
        raise Http404
    me = visitor(request)
    is_another = me and me != player
    context = {
        "player": player,
        "records": profiles.records(player),
        # Whom someone plays with is their own business.
        "rivals": profiles.head_to_head(me, only=player if is_another else None) if me else [],
    }
    return render(request, "games/profile.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    kind = find_kind(request.GET.get("game") or next(iter(KINDS)))
    context = {"kinds": KINDS.values(), "kind": kind, "ratings": ratings.leaders(kind.slug)}
    return render(request, "games/leaderboard.html", context)
