"""See `accounts.personal_data`."""

from typing import Any

from accounts.models import User
from friends.models import Place


def merge(guest: User, user: User) -> None:
    if Place.objects.filter(user=guest).exists():
        Place.objects.filter(user=user).delete()
        Place.objects.filter(user=guest).update(user=user)


def renamed(user: User) -> None:
    """A place holds no name."""


def export(user: User) -> dict[str, Any]:
    places = Place.objects.filter(user=user).values("kind", "language", "joined_at", "game_id")
    return {"queue": list(places)}


def forget(user: User) -> None:
    Place.objects.filter(user=user).delete()
