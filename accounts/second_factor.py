"""The way back from a lost second factor."""

from allauth.mfa.models import Authenticator
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.notices import notify


def has_one(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user).exists())


def remove(user: User, reason: str) -> None:
    """Remove the app's secret and the recovery codes, and tell their owner."""
    Authenticator.objects.filter(user=user).delete()
    message = gettext_noop("An admin has turned off your two-factor authentication: %(reason)s")
    notify(user, message, reason=reason)
