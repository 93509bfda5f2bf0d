"""PWUCA's own ways to start, and what its board asks for beside the game."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import person
from accounts.guests import visitor_or_new_guest
from games.kinds.days import today_in
from games.kinds.pwuca import advice, kind, puzzles, records
from games.kinds.pwuca.models import PuzzleTry
from games.tables import access
from games.tables.languages import asked_language
from pwuca_core.addresses import public_url
from pwuca_core.forms import done, valid_data


class OpeningForm(forms.Form):
    play = forms.RegexField(r"^(left|right) [^\W\d_]$")


@require_POST
def puzzle(request: HttpRequest) -> HttpResponse:
    day = today_in(request.POST.get("zone", ""))
    game = puzzles.puzzle_game(visitor_or_new_guest(request), day, asked_language(request))
    return done(request, to=game.get_absolute_url())


@require_POST
def next_puzzle(request: HttpRequest) -> HttpResponse:
    game = puzzles.rated_puzzle_game(visitor_or_new_guest(request), asked_language(request))
    return done(request, to=game.get_absolute_url())


@require_POST
def learn(request: HttpRequest) -> HttpResponse:
    lesson = request.POST.get("lesson") or puzzles.LESSONS[0]
    if lesson not in puzzles.LESSONS:
        raise Http404
    game = puzzles.lesson_game(visitor_or_new_guest(request), lesson, asked_language(request))
    return done(request, to=game.get_absolute_url())


@require_POST
def open_with(request: HttpRequest) -> HttpResponse:
    side, letter = valid_data(OpeningForm(request.POST))["play"].split()
    action = {"type": "letter", "letter": letter, "side": side}
    game = puzzles.opened_game(visitor_or_new_guest(request), action, asked_language(request))
    return done(request, to=game.get_absolute_url())


@require_safe
@never_cache
def hint(request: HttpRequest, game_id: str) -> HttpResponse:
    return JsonResponse(advice.hint(person(request), game_id))


@require_safe
@never_cache
def lost_round(request: HttpRequest, game_id: str) -> HttpResponse:
    return JsonResponse(advice.last_lost_round(person(request), game_id))


@require_safe
@never_cache
def result(request: HttpRequest, game_id: str) -> HttpResponse:
    """What follows a finished puzzle or lesson: the record that it went into, and where next."""
    user = person(request)
    table = access.watchable(game_id, user)
    start = table.kind is kind and table.seats_of(user.pk) and table.state.puzzle
    if not start or table.game.is_playing:
        raise Http404
    tried = PuzzleTry.objects.filter(game=table.game, user=user).first()
    lessons, lesson = list(puzzles.LESSONS), getattr(start, "kind", "")
    context: dict[str, object] = {
        "kind": kind,
        "played_in": table.state.language.code,
        "tried": tried,
        "is_solved": table.seats[0].rank == 1,
        "rating": records.rating_of(user),
    }
    if lesson in lessons:
        context |= {"lesson": lesson, "next_lessons": lessons[lessons.index(lesson) + 1 :]}
    elif tried and tried.day:
        tries = user.puzzle_tries.filter(day=tried.day, language=tried.language).order_by("pk")
        results = list(tries.values_list("is_solved", flat=True))
        context |= {
            "daily": records.daily_of(user, tried.day, tried.language),
            "tries": results.index(True) + 1 if True in results else None,
            "share_url": public_url(request, reverse("game-page", args=[kind.slug])),
        }
    return render(request, "games/pwuca/result.html", context)
