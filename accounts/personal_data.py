"""All that the site holds of a person, across the apps that keep some of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Protocol, cast

from django.conf import settings
from django.db import transaction

from accounts.models import User
from pwuca_core.locks import lock


class DataModule(Protocol):
    """A module named in `PWUCA_PERSONAL_DATA`."""

    def merge(self, guest: User, user: User) -> None: ...
    def renamed(self, user: User) -> None: ...
    def export(self, user: User) -> dict[str, Any]: ...
    def forget(self, user: User) -> None: ...


class SharedDataModule(Protocol):
    """A module with rows that other people change too, named in `PWUCA_LOCK_ORDER`."""

    def lock_shared(self, users: Sequence[User]) -> None: ...

    def merge_bulk(self, guest: User, user: User) -> None:
        """Move a long history in short transactions, so that `merge` holds its locks briefly."""

    def forget_bulk(self, user: User) -> None:
        """Erase a long history likewise, ahead of `forget`."""


def data_modules() -> list[DataModule]:
    return [cast(DataModule, import_module(name)) for name in settings.PWUCA_PERSONAL_DATA]


def shared_data_modules() -> list[SharedDataModule]:
    return [cast(SharedDataModule, import_module(name)) for name in settings.PWUCA_LOCK_ORDER]


@contextmanager
def locking(*users: User) -> Iterator[None]:
    """A transaction that has locked these people, then their lobbies, then their games."""
    with transaction.atomic():
        lock(User.objects.filter(pk__in=[user.pk for user in users]))
        for module in shared_data_modules():
            module.lock_shared(users)
        yield


def note_new_name(user: User) -> None:
    with locking(user):
        for module in data_modules():
            module.renamed(user)


# Released names.
Keeper, keepers = DataModule, data_modules
