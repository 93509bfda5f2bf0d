"""Histories, profiles and leaderboards."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.access import person, visitor
from accounts.names import account_named
from games.archive import history, profiles, ratings
from games.kinds import KINDS, find_kind
from games.play import alerts
from games.views.forms import HistoryFilter, PageForm
from pwuca_core.addresses import public_url
from pwuca_core.forms import valid_data
from pwuca_core.streaming import streamed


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
    return streamed(lines, "text/csv; charset=utf-8", limits.owner(request), "history.csv")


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


@csrf_exempt  # The key is the proof, and mail programs post to this address themselves.
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    alerts.subscriber(key)
    if request.method == "POST":
        alerts.unsubscribe(key)
    return render(request, "games/unsubscribe.html")
