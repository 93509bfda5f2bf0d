"""Sending one item by email, and the link that stops such emails."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Notice, User
from pwuca_core.refusals import Refusal
from pwuca_core.text import one_line
from pwuca_core.workers.pool import OUTSIDE

_SALT = "turn-emails"


def email(notice: Notice) -> None:
    """Raises `OSError` if it is worth trying again."""
    user = notice.user
    address = EmailAddress.objects.filter(user=user, verified=True, primary=True).first()
    if not (address and user.wants_turn_emails):
        return
    site = settings.PWUCA_URL or settings.PWUCA_LOCAL_URL
    leave_url = site + reverse("unsubscribe", args=[unsubscribe_key(user)])
    context = {
        "notice": notice,
        "url": site + (notice.link or reverse("inbox")),
        "unsubscribe_url": leave_url,
    }
    with translation.override(user.language):
        message = EmailMessage(
            one_line(str(notice)),
            render_to_string("accounts/inbox_email.txt", context),
            to=[address.email],
            headers={
                "List-Unsubscribe": f"<{leave_url}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            },
        )
    OUTSIDE.call(message.send)


def unsubscribe_key(user: User) -> str:
    return signing.Signer(salt=_SALT).sign(str(user.pk))


def subscriber(key: str) -> int:
    try:
        return int(signing.Signer(salt=_SALT).unsign(key))
    except signing.BadSignature:
        raise Refusal("not_found", _("This link is not complete. Copy all of it."), 404) from None


def unsubscribe(key: str) -> None:
    User.objects.filter(pk=subscriber(key)).update(wants_turn_emails=False)
