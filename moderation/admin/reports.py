from typing import Any

from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from moderation.actions import label
from moderation.admin.base import ReadOnlyAdmin, WithActions, link_to
from moderation.models import AuditEntry, Report


def past_actions(user: User | None) -> str:
    entries = AuditEntry.objects.filter(person_number=user.pk if user else 0).order_by("-pk")[:20]
    rows = (
        (f"{localtime(each.at):%Y-%m-%d}", label(each.action), each.moderator, each.reason)
        for each in entries
    )
    return format_html_join("", "<div>{} <b>{}</b> ({}): {}</div>", rows) or "-"


@admin.register(Report)
class ReportAdmin(WithActions, ReadOnlyAdmin):
    list_display = ["__str__", "complaint", "reporter", "is_open", "created_at"]
    list_select_related = ["reporter"]
    list_filter = ["is_open", "about"]
    search_fields = ["text", "complaint"]
    fields = [
        "text",
        "complaint",
        "chat_before",
        "involves",
        "record",
        "reporter",
        "created_at",
        "is_open",
    ]

    def targets(self, obj: Report) -> list[Any]:
        return [obj, obj.person, obj.message, obj.lobby, obj.game, obj.event]

    @admin.display(description=_("The chat at the time"))
    def chat_before(self, report: Report) -> str:
        return format_html_join("", "<div><b>{}</b> {}</div>", report.chat) or "-"

    @admin.display(description=_("Involves"))
    def involves(self, report: Report) -> str:
        things: list[Any] = [report.person, report.lobby, report.game, report.event]
        if report.game:
            things += User.objects.filter(seats__game=report.game).distinct()
        rows = ((thing._meta.verbose_name, link_to(thing)) for thing in things if thing)
        return format_html_join("", "<div>{}: {}</div>", rows)

    @admin.display(description=_("Past actions on this person"))
    def record(self, report: Report) -> str:
        return past_actions(report.person)


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "moderator", "did", "target", "reason", "detail"]
    fields = ["at", "moderator", "did", "target", "reason", "detail"]
    search_fields = ["moderator", "action", "target", "reason"]

    @admin.display(description=_("action"), ordering="action")
    def did(self, entry: AuditEntry) -> str:
        return str(label(entry.action))
