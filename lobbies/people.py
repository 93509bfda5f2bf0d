"""What this app holds of a person: see `accounts.personal_data`."""

from typing import Any

from accounts.models import User
from accounts.sockets.hub import recheck
from lobbies.changes import group_of
from lobbies.membership import leave_all
from lobbies.models import Lobby, Member


def merge(guest: User, user: User) -> None:
    for member in guest.memberships.all():
        own = user.memberships.filter(lobby=member.lobby_id).first()
        # One who was removed stays removed, under either name.
        is_barred = member.status == Member.Status.REMOVED and member.lobby.host_id != user.pk
        if own and own.status != Member.Status.LEFT and not is_barred:
            member.delete()
        else:
            user.memberships.filter(lobby=member.lobby_id).delete()
            Member.objects.filter(pk=member.pk).update(user=user)
    Lobby.objects.filter(stand_in=guest).update(stand_in=user)
    guest.chat_messages.exclude(key__in=user.chat_messages.values("key")).update(author=user)
    renamed(user)


def renamed(user: User) -> None:
    for lobby_id in Lobby.objects.joined_by(user).values_list("pk", flat=True):
        recheck(group_of(lobby_id))


def export(user: User) -> dict[str, Any]:
    return {
        "lobbies": list(user.memberships.values("lobby__title", "lobby__created_at", "status")),
        "chat": list(user.chat_messages.order_by("pk").values("text", "sent_at")),
    }


def forget(user: User) -> None:
    user.chat_messages.all().delete()
    user.hosted_lobbies.update(title="")
    leave_all(user)
