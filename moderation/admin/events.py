from typing import Any

from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.models import Classroom
from events.models import Event
from moderation.admin.base import ReadOnlyAdmin, WithActions, link_to


@admin.register(Event)
class EventAdmin(WithActions, ReadOnlyAdmin):
    list_display = ["__str__", "format", "organiser", "status", "is_public", "created_at"]
    list_select_related = ["organiser"]
    list_filter = ["format", "status", "is_public", "is_rated"]
    search_fields = ["=code", "title", "organiser__username"]
    searched_name_key = "organiser__name_key"
    # Not the options or the words, which hold answers.
    fields = ["title", "code", "format", "organiser", "status", "is_public", "people", "news"]

    def targets(self, obj: Event) -> list[Any]:
        return [obj, obj.organiser]

    @admin.display(description=_("People"))
    def people(self, event: Event) -> str:
        rows = ((link_to(each.user), each.status) for each in event.entrants.select_related("user"))
        return format_html_join("", "<div>{} ({})</div>", rows) or "-"

    @admin.display(description=_("News"))
    def news(self, event: Event) -> str:
        return (
            format_html_join("", "<div>{}</div>", ([act] for act in event.acts.all()[:50])) or "-"
        )


@admin.register(Classroom)
class ClassroomAdmin(ReadOnlyAdmin):
    list_display = ["name", "created_at"]
    search_fields = ["name", "teachers__username"]
    fields = ["name", "teachers", "may_chat", "created_at"]
