"""Blocking: no chat, request or challenge from that person, and no seat in one's lobbies."""

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.locks import lock_person
from accounts.models import Block, User
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import recheck_user

MAX_BLOCKS = 1000


def has_blocked(blocker: User | int | None, blocked: User) -> bool:
    return Block.objects.filter(blocker=blocker, blocked=blocked).exists()


@transaction.atomic
def block(user: User, other: User) -> None:
    if user == other:
        raise Refusal("self", _("You cannot block yourself."))
    lock_person(user, other)
    if user.blocks.count() >= MAX_BLOCKS:
        message = _("You can block at most %(count)s people.")
        raise Refusal("too_many_blocks", message % {"count": MAX_BLOCKS})
    user.blocks.get_or_create(blocked=other)
    for name in settings.PWUCA_BLOCK_LISTENERS:
        import_string(name)(user, other)
    recheck_user(user.pk)
    recheck_user(other.pk)


def unblock(user: User, other_id: int) -> None:
    user.blocks.filter(blocked=other_id).delete()
    recheck_user(user.pk)
    recheck_user(other_id)
