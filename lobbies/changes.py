"""Changing a lobby under its lock, and telling those who watch it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_person
from accounts.models import User
from lobbies import access
from lobbies.models import Lobby
from pwuca_core.locks import lock
from pwuca_core.sockets.hub import publish

LIST_GROUP = "lobbies"


def group_of(lobby_id: int) -> str:
    return f"lobby.{lobby_id}"


@contextmanager
def changing(lobby: Lobby, by: User | None = None) -> Iterator[Lobby]:
    """The lobby as it is now, locked. It is saved and announced on the way out.

    `by` is locked first. Name anyone whom the change brings into the lobby, or who starts a game.
    """
    with transaction.atomic():
        if by:
            lock_person(by)
        # Locked apart from its joins, which PostgreSQL would not read again after a wait.
        lock(Lobby.objects.filter(pk=lobby.pk))
        fresh = access.lobbies().get(pk=lobby.pk)
        access.check_not_closed(fresh)
        was_public = fresh.is_public
        yield fresh
        fresh.revision += 1
        fresh.active_at = timezone.now()
        fresh.save()
        publish(group_of(fresh.pk), {"type": "changed", "code": fresh.code})
        if was_public or fresh.is_public:
            publish(LIST_GROUP, {"type": "changed"})
