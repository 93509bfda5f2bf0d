"""Outgoing mail."""

import socket
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from pwuca_site.settings import reading
from pwuca_site.settings.security import PWUCA_URL

_url = reading.service_url(
    "EMAIL_URL", tuple(Env.EMAIL_SCHEMES), "smtp+tls://, smtp+ssl:// or smtp://"
)
_server: dict[str, Any] = Env.email_url_config(_url) if _url else {}
if _url.startswith("smtp") and not _server["EMAIL_HOST"]:
    raise ImproperlyConfigured("EMAIL_URL must name a host: smtp+tls://user:password@host:587.")
if _server.get("EMAIL_USE_TLS") and _server["EMAIL_PORT"] == 465:
    # That port speaks TLS from the first byte, so STARTTLS would only wait.
    _server |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}

PWUCA_SENDS_EMAIL = bool(_url)
PWUCA_CONTACT = reading.email_address("PWUCA_CONTACT")
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
globals().update(_server)
EMAIL_TIMEOUT = 10

_user = _server.get("EMAIL_HOST_USER") or ""
_host = urlsplit(PWUCA_URL).hostname or ""
DEFAULT_FROM_EMAIL = (
    reading.email_address("EMAIL_FROM")
    or PWUCA_CONTACT
    or (_user if "@" in _user else "")
    or f"pwuca@{_host if _host[-1:].isalpha() and ':' not in _host else socket.gethostname()}"
)
