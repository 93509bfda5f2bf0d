"""The visitor's address, and the site's own."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest


def client_address(peer: str, forwarded_for: str) -> str:
    """The visitor's IP address. Only entries added by our own proxies are believed."""
    chain = [*filter(None, (entry.strip() for entry in forwarded_for.split(","))), peer]
    try:
        return str(ipaddress.ip_address(chain[max(0, len(chain) - 1 - settings.PWUCA_PROXIES)]))
    except ValueError:
        return peer


def request_address(request: HttpRequest) -> str:
    peer = request.META.get("REMOTE_ADDR") or "127.0.0.1"
    return client_address(peer, request.headers.get("X-Forwarded-For", ""))


def public_url(request: HttpRequest, path: str) -> str:
    """A link that works for other people, even when this visitor browses localhost."""
    return settings.PWUCA_URL + path if settings.PWUCA_URL else request.build_absolute_uri(path)
