"""All that the site holds of a person, across the apps that keep some of it."""

from importlib import import_module
from typing import Any, Protocol, cast

from django.conf import settings

from accounts.models import User


class Keeper(Protocol):
    """A module named in `PWUCA_PERSONAL_DATA`."""

    def merge(self, guest: User, user: User) -> None: ...
    def renamed(self, user: User) -> None: ...
    def export(self, user: User) -> dict[str, Any]: ...
    def forget(self, user: User) -> None: ...


def keepers() -> list[Keeper]:
    return [cast(Keeper, import_module(name)) for name in settings.PWUCA_PERSONAL_DATA]
