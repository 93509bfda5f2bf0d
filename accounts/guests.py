"""Guests: users with only a name, who can later sign up or in and keep their games."""

import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import limits
from accounts.access import visitor
from accounts.models import Block, User
from accounts.personal_data import data_modules, locking, note_new_name, shared_data_modules
from pwuca_core.addresses import request_address
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import recheck_user

_SALT = "guest-link"


def check_guests_welcome() -> None:
    if not settings.PWUCA_GUESTS:
        raise Refusal("signed_out", _("This site has no guests. Sign in to play."), 401)


def visitor_or_new_guest(request: HttpRequest) -> User:
    if user := visitor(request):
        return user
    check_guests_welcome()
    limits.spend("guest", request_address(request))
    guest = new_guest()
    login(request, guest)
    return guest


def new_guest(**fields: Any) -> User:
    # No account's name can hold a plus sign.
    return User.objects.create_user(f"guest+{secrets.token_hex(12)}", is_guest=True, **fields)


def name_guest(guest: User, name: str) -> None:
    """Rename a guest everywhere. `name` has been through `clean_guest_name`."""
    guest.guest_name = name
    guest.save(update_fields=["guest_name"])
    note_new_name(guest)


def private_key(guest: User) -> str:
    """A secret that signs `guest` in on another browser, until they get an account."""
    return signing.Signer(salt=_SALT).sign(guest.username.removeprefix("guest+"))


def guest_with_key(key: str) -> User:
    check_guests_welcome()
    try:
        username = "guest+" + signing.Signer(salt=_SALT).unsign(key)
        return User.objects.get(username=username, is_guest=True, is_active=True, classroom=None)
    except (signing.BadSignature, User.DoesNotExist):
        message = _("This link no longer works. If you made an account, sign in.")
        raise Refusal("not_found", message, 404) from None


def merge_guest(guest: User, user: User) -> None:
    """Give `user` what they did as `guest`, and retire the guest."""
    for module in shared_data_modules():
        module.merge_bulk(guest, user)
    with locking(guest, user):
        # Another tab may have signed the guest up or in, or deleted either.
        is_guest = User.objects.filter(pk=guest.pk, is_guest=True, is_active=True).exists()
        if is_guest and User.objects.filter(pk=user.pk).exists():
            _merge(guest, user)


def _merge(guest: User, user: User) -> None:
    if guest.chosen_face and not user.chosen_face:
        user.chosen_face = guest.chosen_face
        user.save(update_fields=["chosen_face"])
        note_new_name(user)
    for module in data_modules():
        module.merge(guest, user)
    pairs = [(user.pk, other) for other in guest.blocks.values_list("blocked", flat=True)]
    pairs += [(other, user.pk) for other in guest.blocked_by.values_list("blocker", flat=True)]
    blocks = [Block(blocker_id=one, blocked_id=other) for one, other in pairs if one != other]
    Block.objects.bulk_create(blocks, ignore_conflicts=True)
    guest.notices.update(user=user)
    if guest.is_muted and not user.is_muted:
        user.muted_until, user.mute_reason = guest.muted_until, guest.mute_reason
        user.save(update_fields=["muted_until", "mute_reason"])
    User.objects.filter(pk=guest.pk).update(is_active=False)
    recheck_user(guest.pk)
