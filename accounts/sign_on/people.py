"""A person's links to the provider, and the ban that outlasts their account."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import BarredSignOn, User
from accounts.tokens import digest
from pwuca_core.refusals import Refusal


def links(user: User) -> Any:
    return SocialAccount.objects.filter(user=user)


def check_not_barred(uid: str) -> None:
    in_force = Q(until=None) | Q(until__gt=timezone.now())
    if BarredSignOn.objects.filter(in_force, digest=digest(uid)).exists():
        message = _("The account that had this sign-in was banned or suspended, and that holds.")
        raise Refusal("banned", message, 403)


def merge(guest: User, user: User) -> None:
    """A guest has no link."""


def renamed(user: User) -> None:
    """A link holds no name of ours."""


def export(user: User) -> dict[str, Any]:
    return {
        "single_sign_on": [
            {"id": link.uid, "linked_at": link.date_joined} | link.extra_data
            for link in links(user)
        ]
    }


def forget(user: User) -> None:
    """Or deleting the account and signing in again would lift a ban."""
    if user.is_locked_out:
        bar = {"name": user.name, "until": None if user.is_banned else user.suspended_until}
        for link in links(user):
            BarredSignOn.objects.update_or_create(bar, digest=digest(link.uid))
