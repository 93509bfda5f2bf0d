"""The pages about a Kind: its ways to play, and its rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.kinds import find_kind


@require_safe
def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "games/game_page.html", {"kind": find_kind(slug)})


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "games/rules.html", {"kind": find_kind(slug)})
