"""A game's own pages: live, replayed and downloaded."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.access import visitor
from games.archive import replays
from games.models import Game
from games.rules.contract import Json
from games.tables import access
from games.tables.options import summary
from games.tables.table import Table, no_such_game
from pwuca_core.addresses import public_url
from pwuca_core.streaming import streamed_json


def table_context(
    request: HttpRequest, table: Table, key: str = "", spectate: bool = False
) -> Json:
    """For any page that includes games/table.html."""
    game = table.game
    snapshot = table.snapshot(None if spectate else request.user.pk)
    return {
        "game": game,
        "kind": table.kind,
        "seats": table.seats,
        "key": key,
        "is_seated": bool(snapshot["my_seats"]),
        "options": summary(table.kind, game.options, table.rules),
        "page_data": {
            "snapshot": snapshot,
            "key": key,
            "spectate": spectate,
            "now": timezone.now().timestamp(),
            "watch_url": public_url(request, game.watch_url()) if snapshot["my_seats"] else None,
        },
    }


@require_safe
@never_cache
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    key = request.GET.get("key", "")
    table = access.watchable(game_id, visitor(request), key)
    return render(request, "games/game.html", table_context(request, table, key))


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    key = request.GET.get("key", "")
    table = access.watchable(game_id, visitor(request), key)
    if not table.game.is_playing:
        return redirect(table.game.permanent_url())
    return _replay_page(request, table, key)


@require_safe
@never_cache
def shared_replay(request: HttpRequest, key: str) -> HttpResponse:
    found = Game.objects.filter(share_key=key).values_list("pk", flat=True).first()
    if found is None:
        raise no_such_game()
    return _replay_page(request, access.watchable(found, visitor(request), key), key)


def _replay_page(request: HttpRequest, table: Table, key: str) -> HttpResponse:
    context = table_context(request, table, key)
    context["share_url"] = public_url(request, table.game.permanent_url())
    context["export_url"] = reverse(
        "game-json", args=[table.game.pk], query={"key": key} if key else None
    )
    return render(request, "games/replay.html", context)


@require_safe
def download(request: HttpRequest, game_id: str) -> HttpResponseBase:
    table = access.watchable(game_id, visitor(request), request.GET.get("key", ""))
    limits.spend("replay", limits.who(request))
    export = replays.lazy_export(table, replays.viewer_for(table, request.user.pk))
    return streamed_json(export, limits.owner(request), f"{table.game.kind}-{table.game.pk}.json")
