"""Sending one item to one browser's push service."""

import hashlib
import json
import logging
from typing import Any
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.utils import timezone, translation

from accounts.inbox import subscriptions
from accounts.models import Notice, PushSubscription
from pwuca_core.workers.pool import OUTSIDE

logger = logging.getLogger(__name__)

_TIMEOUT = 10
_URGENT_SECONDS = 300
_OTHER_SECONDS = 3 * 24 * 3600


def push(notice: Notice, subscription: PushSubscription) -> None:
    """Raises `OSError` if it is worth trying again."""
    if not (
        subscriptions.is_signed_in(subscription)
        and subscriptions.is_push_service(subscription.endpoint)
    ):
        subscription.delete()
        return
    age = int((timezone.now() - notice.created_at).total_seconds())
    seconds_left = (_URGENT_SECONDS if notice.is_urgent else _OTHER_SECONDS) - age
    if seconds_left <= 0:
        return
    tag = notice.key or f"item:{notice.pk}"
    with translation.override(subscription.language):
        message = {
            "title": str(notice)[:200],
            "body": notice.detail or settings.PWUCA_SITE_NAME,
            "link": notice.link or "/inbox",
            "tag": tag,
            "kind": notice.kind,
            "language": subscription.language,
        }
    # The service can read the topic, so it says nothing, and differs for each of a game's players.
    topic = hashlib.sha256(f"{subscription.auth}{tag}".encode()).hexdigest()[:32]
    headers = {"TTL": str(seconds_left), "Topic": topic, "Urgency": "high"}
    status = OUTSIDE.call(_post, subscription, message, headers, subscriptions.signer())
    if status in (404, 410):
        subscription.delete()
    elif status in (408, 429) or status >= 500:
        raise OSError(f"{subscription} answered {status}")
    elif status >= 300:
        logger.warning("%s refused a push with %s", subscription, status)


class _NoRedirects(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        return None


def _post(to: PushSubscription, message: object, headers: dict[str, Any], signer: Any) -> int:
    # It brings aiohttp with it, which a process that never pushes can do without.
    from pywebpush import WebPushException, webpush

    with _NoRedirects() as session:
        try:
            response = webpush(
                {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
                json.dumps(message, ensure_ascii=False),
                vapid_private_key=signer,
                vapid_claims={"sub": _contact()},
                ttl=int(headers["TTL"]),
                headers=headers,
                timeout=_TIMEOUT,
                requests_session=session,
            )
        except WebPushException as error:
            response = error.response
        except requests.RequestException as error:
            # Its own text holds the endpoint, which is the person's.
            raise OSError(f"{to} did not answer: {type(error).__name__}") from None
    return int(response.status_code)


def _contact() -> str:
    """Push services want a way to reach whoever runs the site."""
    url = urlsplit(settings.PWUCA_URL)
    return f"https://{url.hostname}" if url.scheme == "https" else "mailto:pwuca@localhost"
