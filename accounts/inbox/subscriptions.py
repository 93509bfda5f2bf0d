"""The browsers that take a person's pushes, and the key that they know the site by."""

import base64
import re

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from py_vapid import Vapid

from accounts import limits
from accounts.locks import lock_person
from accounts.models import PushKey, PushSubscription, Token, User
from pwuca_core.refusals import Refusal

MAX_BROWSERS = 10
"""Past this, the one that was seen longest ago goes."""

# Narrower than a URL, so that no parser can find another host in it.
_ENDPOINT = re.compile(r"(https?)://([a-z0-9.-]+|\[::1\])(?::([0-9]{1,5}))?/[!-~]*")
_SERVICES = re.compile(
    r"fcm\.googleapis\.com"
    r"|[a-z0-9.-]+\.(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)"
)
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


def signer() -> Vapid:
    """Read each time, since a restore can change it."""
    stored = PushKey.objects.first()
    if stored is None:
        stored, _is_new = PushKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem()})
    return Vapid.from_pem(stored.private_pem.encode())


def public_key() -> str:
    point = signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def is_push_service(endpoint: str) -> bool:
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        return False
    scheme, host, port = found.groups()
    port = port or {"https": "443", "http": "80"}[scheme]
    if f"{host}:{port}" in settings.PWUCA_PUSH_HOSTS:
        return scheme == "https" or host in _LOOPBACK
    return (scheme, port) == ("https", "443") and bool(_SERVICES.fullmatch(host))


def subscribe(
    user: User, endpoint: str, p256dh: str, auth: str, *, session_key: str, token: Token | None
) -> None:
    """Add or renew a browser. If it was another person's, it is theirs no longer."""
    limits.spend("subscription", user)
    if not is_push_service(endpoint):
        raise Refusal("unknown_push_service", _("This site does not know that push service."))
    _check_keys(p256dh, auth)
    fields = {
        "user": user,
        "p256dh": p256dh,
        "auth": auth,
        "language": get_language(),
        "token": token,
        "session_key": session_key,
        "session_hash": user.get_session_auth_hash(),
        "renewed_at": timezone.now(),
    }
    with transaction.atomic():
        lock_person(user)
        PushSubscription.objects.update_or_create(endpoint=endpoint, defaults=fields)
        newest = user.push_subscriptions.order_by("-renewed_at").values_list("pk", flat=True)
        user.push_subscriptions.filter(pk__in=list(newest[MAX_BROWSERS:])).delete()


def is_signed_in(subscription: PushSubscription) -> bool:
    """Whether its browser still is. A token takes its subscriptions with it when it goes."""
    if subscription.token_id:
        return True
    session = Session.objects.filter(pk=subscription.session_key, expire_date__gt=timezone.now())
    is_same_password = subscription.session_hash == subscription.user.get_session_auth_hash()
    return is_same_password and session.exists()


def _new_pem() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


def _check_keys(p256dh: str, auth: str) -> None:
    try:
        point, secret = (base64.urlsafe_b64decode(key + "==") for key in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if (len(point), len(secret)) == (65, 16):
            return
    except ValueError:
        pass
    raise Refusal("bad_push_keys", _("The subscription's keys cannot be read."))
