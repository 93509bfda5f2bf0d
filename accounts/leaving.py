"""Taking one's data, and deleting one's account."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.usersessions.models import UserSession

from accounts.models import User
from accounts.personal_data import data_modules, locking, shared_data_modules
from pwuca_core.sockets.hub import recheck_user
from pwuca_core.streaming import with_lists


def export(user: User) -> dict[str, Any]:
    whole: dict[str, Any] = with_lists(lazy_export(user))
    return whole


def lazy_export(user: User) -> dict[str, Any]:
    """Its long lists are iterators."""
    data = {
        "name": user.name,
        "former_names": [former.name for former in user.former_names.all()],
        "face": user.face,
        "joined_at": user.date_joined,
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "wants_turn_emails": user.wants_turn_emails,
        "language": user.language,
        "devices": list(
            UserSession.objects.filter(user=user).values("ip", "user_agent", "created_at")
        ),
        "tokens": list(user.tokens.values("label", "created_at")),
        "blocked": [block.blocked.name for block in user.blocks.select_related("blocked")],
        "notices": [str(notice) for notice in user.notices.banners()],
        "notice_links": [each.as_json() for each in user.notices.banners().exclude(link="")],
    }
    for module in data_modules():
        data |= module.export(user)
    return data


def delete_account(user: User) -> None:
    """If this is cut short, the account is still there, and deleting it again does the rest."""
    for shared in shared_data_modules():
        shared.forget_bulk(user)
    with locking(user):
        for module in data_modules():
            module.forget(user)
        recheck_user(user.pk)
        user.delete()
