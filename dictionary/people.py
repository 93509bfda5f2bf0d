"""What this app holds of a person: see `accounts.personal_data`."""

from typing import Any

from accounts.models import User
from dictionary import lists
from dictionary.models import Appeal


def merge(guest: User, user: User) -> None:
    appealed = user.appeals.filter(status=Appeal.Status.OPEN).values("word")
    guest.appeals.exclude(word__in=appealed).update(user=user)


def renamed(user: User) -> None:
    """No name is copied here."""


def export(user: User) -> dict[str, Any]:
    return {
        "word_lists": list(user.word_lists.values("name", "version__entries")),
        "appeals": list(
            user.appeals.values("word", "should_count", "note", "status", "created_at")
        ),
    }


def forget(user: User) -> None:
    lists.delete_lists(user.word_lists.all())
    user.appeals.update(user=None, note="")
