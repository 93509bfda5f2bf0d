"""What this app holds of a person: see `accounts.personal_data`."""

from typing import Any

from accounts.models import User
from moderation.models import AuditEntry, Report


def merge(guest: User, user: User) -> None:
    guest.reports.update(person=user)
    guest.reports_made.update(reporter=user)
    for report in _quoting(guest):
        report.chat_authors = [user.pk if by == guest.pk else by for by in report.chat_authors]
        report.save(update_fields=["chat_authors"])


def renamed(user: User) -> None:
    """Reports and the audit log keep names as they were."""


def export(user: User) -> dict[str, Any]:
    about_them = AuditEntry.objects.filter(person_number=user.pk)
    return {
        "reports_made": list(user.reports_made.values("about", "text", "complaint", "created_at")),
        "moderation": list(about_them.values("at", "action", "reason")),
    }


def forget(user: User) -> None:
    """An open report about them stays whole, so that deleting an account is no way to escape it."""
    user.reports.filter(is_open=False).delete()
    for report in _quoting(user):
        if report.person_id != user.pk:
            report.quote([(said, author) for said, author in report.lines if author != user.pk])
            report.save(update_fields=["chat", "chat_authors"])


def _quoting(user: User) -> list[Report]:
    # SQLite cannot look inside a JSON list, so the digits narrow the search.
    likely = Report.objects.filter(chat_authors__icontains=str(user.pk))
    authors = likely.values_list("pk", "chat_authors")
    keys = [key for key, ids in authors if user.pk in ids]
    return list(Report.objects.filter(pk__in=keys).select_for_update().order_by("pk"))
