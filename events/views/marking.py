"""The teacher's grid. With `csv` in its query it is a file, and a POST makes a list."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import limits
from accounts.access import account_required, person
from events import access, marking
from games.rules.contract import Json
from games.tables.table import Table
from pwuca_core.streaming import streamed_csv


@account_required
@never_cache
def homework_results(request: HttpRequest, code: str) -> HttpResponseBase:
    event, is_first = access.requested_event(request, code), "first" in request.GET
    grid = marking.of_homework(event, person(request), is_first)
    return _answer(request, grid, {"event": event, "is_first": is_first})


@account_required
@never_cache
def race_results(request: HttpRequest, game_id: str) -> HttpResponseBase:
    game = Table.load(game_id).game
    return _answer(request, marking.of_race(game, person(request)), {"race": game})


def _answer(request: HttpRequest, grid: marking.Grid, context: Json) -> HttpResponseBase:
    limits.spend("replay", person(request))
    if request.method == "POST":
        return redirect(marking.list_most_missed(grid, person(request)))
    if "csv" in request.GET:
        lines = marking.csv_lines(grid)
        return streamed_csv(lines, limits.owner(request), "results.csv")
    return render(request, "events/results.html", context | {"grid": grid})
