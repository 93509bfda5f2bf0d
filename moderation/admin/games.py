from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.access import person
from accounts.models import User
from games.kinds import stored_kind
from games.models import Game, Move, Seat
from moderation.admin.base import ReadOnlyAdmin, WithActions, link_to
from pwuca_core.refusals import Refusal
from pwuca_core.text import name_key, one_line


def _has_no_secrets(game: Game, user: User) -> bool:
    """Whether the game has nothing left to hide from `user`. An admin may be playing too."""
    try:
        stored_kind(game.kind).check_viewer(game, user)
    except Refusal:
        return False
    return game.status == Game.Status.FINISHED


def _named(term: str) -> list[int]:
    accounts = User.objects.filter(is_guest=False, name_key=name_key(term)).exclude(name_key="")
    guests = User.objects.filter(guest_name__iexact=term)
    return list((accounts | guests).values_list("pk", flat=True)[:50])


class Searchable(ReadOnlyAdmin):
    """Searches for exact matches only, which an index answers."""

    search_fields = ["pk"]
    search_help_text = _("A game’s id, or a player’s whole name.")

    def matching(self, term: str) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = one_line(search_term)
        return (queryset.filter(self.matching(term)) if term else queryset), False


@admin.register(Game)
class GameAdmin(WithActions, Searchable):
    list_display = ["id", "title", "names", "mode", "status", "is_rated", "version", "started_at"]
    list_filter = ["status", "mode", "is_rated"]
    ordering = ["-started_at"]
    sortable_by = ["started_at"]

    @admin.display(description=_("game"))
    def title(self, game: Game) -> str:
        return str(stored_kind(game.kind).title)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.defer("state", "material", "last_move").prefetch_related("seats")

    def matching(self, term: str) -> Q:
        if users := _named(term):
            return Q(pk__in=Seat.objects.filter(user__in=users).values("game"))
        return Q(pk=term)

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> list[Any]:
        public = ["id", "title", "players", "links", *self.list_display[3:], "ended_at"]
        is_open = obj and _has_no_secrets(obj, person(request))
        return [*public, "options", "state"] if is_open else public

    @admin.display(description=_("Players"))
    def names(self, game: Game) -> str:
        return ", ".join(str(seat) for seat in game.seats.all())

    @admin.display(description=_("Players"))
    def players(self, game: Game) -> str:
        rows = (
            (
                link_to(s.user) if s.user and s.user.name == s.name else str(s),
                s.outcome_label,
            )
            for s in game.seats.all()
        )
        return format_html_join("", "<div>{} {}</div>", rows)

    @admin.display(description=_("Links"))
    def links(self, game: Game) -> str:
        return format_html(
            '<a href="{}">{}</a> · <a href="{}">{}</a>',
            game.watch_url() if game.is_playing else game.permanent_url(),
            gettext("Watch"),
            reverse("admin:games_move_changelist", query={"q": game.pk}),
            gettext("Moves"),
        )


@admin.register(Move)
class MoveAdmin(Searchable):
    list_display = ["__str__", "seat", "user", "played_at"]
    list_select_related = ()
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return Move.objects.defer("action", "facts", "events").prefetch_related("user")

    def matching(self, term: str) -> Q:
        return Q(user__in=users) if (users := _named(term)) else Q(game=term)

    def get_fields(self, request: HttpRequest, obj: Move | None = None) -> list[Any]:
        public = ["game", "number", "seat", "user", "played_at"]
        is_open = obj and _has_no_secrets(obj.game, person(request))
        return [*public, "action", "facts", "events"] if is_open else public
