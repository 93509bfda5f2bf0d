from typing import Any

from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from lobbies.models import Lobby, Message
from moderation.admin.base import ReadOnlyAdmin, WithActions, link_to


@admin.register(Lobby)
class LobbyAdmin(WithActions, ReadOnlyAdmin):
    list_display = ["__str__", "code", "kind_slug", "is_public", "active_at", "closed_at"]
    list_select_related = ["host"]
    list_filter = ["is_public", "is_rated"]
    search_fields = ["=code", "title", "host__username"]
    searched_name_key = "host__name_key"
    # Not the options: a chosen seed is among them.
    fields = ["title", "code", "host", "is_public", "closed_at", "game", "people", "chat"]

    @admin.display(description=_("People"))
    def people(self, lobby: Lobby) -> str:
        members = lobby.members.select_related("user")[:200]
        return format_html_join(
            "", "<div>{} ({})</div>", ((link_to(m.user), m.status) for m in members)
        )

    @admin.display(description=_("Chat"))
    def chat(self, lobby: Lobby) -> str:
        latest = reversed(lobby.messages.select_related("author").order_by("-pk")[:50])
        rows = ((message.author.name, link_to(message)) for message in latest)
        return format_html_join("", "<div><b>{}</b> {}</div>", rows) or "-"


@admin.register(Message)
class MessageAdmin(WithActions, ReadOnlyAdmin):
    list_display = ["text", "author", "lobby", "sent_at", "is_hidden"]
    exclude = ["key"]
    list_select_related = ["author", "lobby__host"]
    list_filter = ["is_hidden"]
    search_fields = ["text", "author__username", "author__guest_name"]
    searched_name_key = "author__name_key"

    def targets(self, obj: Message) -> list[Any]:
        return [obj, obj.author]
