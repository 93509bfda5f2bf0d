"""What this app holds of a person: see `accounts.personal_data`."""

from typing import Any

from accounts.models import User
from moderation.models import AuditEntry


def merge(guest: User, user: User) -> None:
    guest.reports.update(person=user)
    guest.reports_made.update(reporter=user)


def renamed(user: User) -> None:
    """Reports and the audit log keep names as they were."""


def export(user: User) -> dict[str, Any]:
    about_them = AuditEntry.objects.filter(person_number=user.pk)
    return {
        "reports_made": list(user.reports_made.values("about", "text", "complaint", "created_at")),
        "moderation": list(about_them.values("at", "action", "reason")),
    }


def forget(user: User) -> None:
    """An open report stays, so that deleting an account is no way to escape one."""
    user.reports.filter(is_open=False).delete()
