"""What this app holds of a person: see `accounts.personal_data`."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.models import DELETED_NAME
from games.play import signatures
from lobbies.changes import group_of
from lobbies.membership import leave_all, rename_namesakes
from lobbies.models import Lobby, Member, Message
from pwuca_core.locks import in_batches, lock
from pwuca_core.sockets.hub import recheck

_MESSAGES_AT_ONCE = 500


def lock_shared(users: Sequence[User]) -> None:
    lock(Lobby.objects.filter(pk__in=Member.objects.filter(user__in=users).values("lobby")))


def merge_bulk(guest: User, user: User) -> None:
    for keys in in_batches(_messages(guest)[_MESSAGES_AT_ONCE:], _MESSAGES_AT_ONCE):
        with transaction.atomic():
            lock(User.objects.filter(pk__in=[guest.pk, user.pk]))
            _move_messages(Message.objects.filter(pk__in=keys), user)


def merge(guest: User, user: User) -> None:
    guest.memberships.exclude(lobby__in=user.memberships.values("lobby")).update(user=user)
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
    signatures.signed_by(guest).update(user=user)
    _move_messages(guest.chat_messages.all(), user)
    renamed(user)


def renamed(user: User) -> None:
    signatures.rename(user, user.name)
    if not user.is_guest:
        transaction.on_commit(lambda: rename_namesakes(user), robust=True)
    for lobby_id in Lobby.objects.joined_by(user).values_list("pk", flat=True):
        recheck(group_of(lobby_id))


def export(user: User) -> dict[str, Any]:
    return {
        "lobbies": list(user.memberships.values("lobby__title", "lobby__created_at", "status")),
        "chat": list(user.chat_messages.order_by("pk").values("text", "sent_at")),
        "standing_in": list(signatures.signed_by(user).values("action", "played_at")),
    }


def forget_bulk(user: User) -> None:
    signatures.rename(user, DELETED_NAME)  # Before `games` takes the user off their moves.
    for keys in in_batches(_messages(user), _MESSAGES_AT_ONCE):
        Message.objects.filter(pk__in=keys).delete()


def forget(user: User) -> None:
    signatures.rename(user, DELETED_NAME)
    user.chat_messages.all().delete()
    user.hosted_lobbies.update(title="")
    leave_all(user)


def _messages(user: User) -> list[int]:
    return list(user.chat_messages.order_by("-pk").values_list("pk", flat=True))


def _move_messages(messages: QuerySet[Message], user: User) -> None:
    same = user.chat_messages.filter(lobby=OuterRef("lobby"), key=OuterRef("key"))
    messages.exclude(Exists(same)).update(author=user)
