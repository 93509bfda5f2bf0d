"""The pages of "Find the best play"."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.access import person, visitor
from accounts.guests import visitor_or_new_guest
from dictionary.lexicon import languages
from games.kinds.crossword import kind, puzzles
from games.kinds.crossword.models import BestPlayTry
from games.kinds.crossword.views import sent_play
from games.kinds.days import today_in
from games.models import Game
from games.rules.contract import Json
from games.rules.crossword.board import Equipment, tiles_on
from games.rules.crossword.views import equipment_view
from games.tables.languages import asked_language
from pwuca_core.addresses import public_url
from pwuca_core.forms import done
from pwuca_core.refusals import Refusal


@require_POST
def daily(request: HttpRequest) -> HttpResponse:
    language = puzzles.with_tiles(asked_language(request))
    day = today_in(request.POST.get("zone", ""))
    attempt = puzzles.daily_try(visitor_or_new_guest(request), language, day)
    return done(request, to=attempt.puzzle.get_absolute_url())


@require_POST
def next_puzzle(request: HttpRequest) -> HttpResponse:
    language = puzzles.with_tiles(asked_language(request))
    attempt = puzzles.next_try(visitor_or_new_guest(request), language)
    return done(request, to=attempt.puzzle.get_absolute_url())


@require_safe
@never_cache
def page(request: HttpRequest, number: int) -> HttpResponse:
    user = visitor(request)
    attempt = user and user.best_play_tries.filter(puzzle=number).first()
    if not attempt:  # A friend's link: the game's page offers today's.
        return redirect("game-page", kind.slug)
    puzzle, is_over = attempt.puzzle, attempt.is_solved is not None
    best = puzzle.data["best"] if is_over else []
    context = {
        "kind": kind,
        "title": puzzles.TITLE,
        "attempt": attempt,
        "puzzle": puzzle,
        "best": best,
        "tries_left": puzzles.MAX_PLAYS - len(attempt.plays),
        "played_in": languages.get(puzzle.language),
        "game": Game(kind=kind.slug, options={"language": puzzle.language}),
        "daily": puzzle.day and puzzles.daily_of(user, puzzle.day, puzzle.language),
        "share_url": public_url(request, reverse("game-page", args=[kind.slug])),
        "page_data": {"view": _view(puzzle.data), "plays": attempt.plays, "best": best},
    }
    return render(request, "games/crossword/puzzle.html", context)


@require_POST
def answer(request: HttpRequest, number: int) -> HttpResponse:
    attempt = _own_try(request, number)
    limits.spend("replay", attempt.user)
    puzzles.answer(attempt, sent_play(request.POST))
    return JsonResponse({})


@require_POST
def give_up(request: HttpRequest, number: int) -> HttpResponse:
    attempt = _own_try(request, number)
    puzzles.give_up(attempt)
    return done(request, to=attempt.puzzle.get_absolute_url())


def _own_try(request: HttpRequest, number: int) -> BestPlayTry:
    if attempt := person(request).best_play_tries.filter(puzzle=number).first():
        return attempt
    raise Refusal("not_found", _("You have not begun this puzzle."), 404)


def _view(data: Json) -> Json:
    equipment, position = Equipment.model_validate(data["equipment"]), data["position"]
    return equipment_view(equipment) | {
        "board": position["board"],
        "racks": [list(position["rack"])],
        "turn": 0,
        "bag_count": position["bag_count"],
        "unseen": equipment.tiles.without(tiles_on(position["board"]) + position["rack"]),
        "last_play": data["last_play"],
        "unlisted": [],
        "resigned": [],
    }
