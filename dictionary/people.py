"""What this app holds of a person: see `accounts.personal_data`."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef

from accounts.models import User
from dictionary import lists
from dictionary.models import Appeal


def merge(guest: User, user: User) -> None:
    appealed = user.appeals.filter(
        status=Appeal.Status.OPEN, word=OuterRef("word"), language=OuterRef("language")
    )
    guest.appeals.exclude(Exists(appealed)).update(user=user)


def renamed(user: User) -> None:
    """No name is copied here."""


def export(user: User) -> dict[str, Any]:
    return {
        "word_lists": [
            {"name": each.name, "version__entries": _entries(each.version_id)}
            for each in user.word_lists.all()
        ],
        "appeals": list(
            user.appeals.values("word", "language", "should_count", "note", "status", "created_at")
        ),
    }


def forget(user: User) -> None:
    lists.delete_lists(user.word_lists.all())
    user.appeals.update(user=None, note="")


def _entries(version: int) -> Iterator[list[str]]:
    for word, clue in lists.words_of(version).pairs():
        yield [word, clue]
