"""A person's list of games."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.access import person, visitor
from games.archive import history
from games.views.forms import HistoryFilter, PageForm
from pwuca_core.addresses import public_url
from pwuca_core.forms import valid_data
from pwuca_core.streaming import streamed_csv


@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    user, form = visitor(request), HistoryFilter(request.GET)
    number = valid_data(PageForm(request.GET))["page"] or 1
    rows: list[history.Row] = []
    has_more = False
    if form.is_valid() and user:
        rows, has_more = history.page(history.seats_of(user, **form.cleaned_data), number)
    context = {"form": form, "rows": rows, "page": number, "has_more": has_more}
    return render(request, "games/history.html", context)


@require_safe
def my_games_csv(request: HttpRequest) -> HttpResponseBase:
    user = person(request)
    limits.spend("export", user)
    seats = history.seats_of(user, **valid_data(HistoryFilter(request.GET)))
    lines = history.csv_lines(history.iter_rows(seats), public_url(request, "/").rstrip("/"))
    return streamed_csv(lines, limits.owner(request), "history.csv")
