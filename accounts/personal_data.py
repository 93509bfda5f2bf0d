"""All that the site holds of a person, across the apps that keep some of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Protocol, cast

from django.conf import settings
from django.db import transaction

from accounts.models import User
from pwuca_core.locks import lock


class Keeper(Protocol):
    """A module named in `PWUCA_PERSONAL_DATA`."""

    def merge(self, guest: User, user: User) -> None: ...
    def renamed(self, user: User) -> None: ...
    def export(self, user: User) -> dict[str, Any]: ...
    def forget(self, user: User) -> None: ...


class Sharer(Protocol):
    """A keeper of rows that other people change too, named in `PWUCA_LOCK_ORDER`."""

    def lock_shared(self, users: Sequence[User]) -> None: ...

    def merge_bulk(self, guest: User, user: User) -> None:
        """Ahead of `merge`, in short transactions, so that little is left for it."""

    def forget_bulk(self, user: User) -> None:
        """Likewise ahead of `forget`."""


def keepers() -> list[Keeper]:
    return [cast(Keeper, import_module(name)) for name in settings.PWUCA_PERSONAL_DATA]


def sharers() -> list[Sharer]:
    return [cast(Sharer, import_module(name)) for name in settings.PWUCA_LOCK_ORDER]


@contextmanager
def holding(*users: User) -> Iterator[None]:
    """A transaction that has locked these people, then their lobbies, then their games."""
    with transaction.atomic():
        lock(User.objects.filter(pk__in=[user.pk for user in users]))
        for sharer in sharers():
            sharer.lock_shared(users)
        yield


def note_new_name(user: User) -> None:
    with holding(user):
        for keeper in keepers():
            keeper.renamed(user)
