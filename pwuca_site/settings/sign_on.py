"""Single sign-on."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from pwuca_site.settings import reading

PWUCA_OIDC_URL = reading.web_address("PWUCA_OIDC_URL")
PWUCA_OIDC_CLIENT_ID = reading.text("PWUCA_OIDC_CLIENT_ID")
PWUCA_OIDC_SECRET = reading.text("PWUCA_OIDC_SECRET")
_needed = ["PWUCA_OIDC_URL", "PWUCA_OIDC_CLIENT_ID", "PWUCA_OIDC_SECRET"]
if 0 < len(_missing := [name for name in _needed if not reading.text(name)]) < len(_needed):
    raise ImproperlyConfigured(f"Single sign-on needs {' and '.join(_missing)} too.")
if PWUCA_OIDC_URL and "/.well-known/" not in PWUCA_OIDC_URL:
    PWUCA_OIDC_URL = PWUCA_OIDC_URL.rstrip("/") + "/.well-known/openid-configuration"
PWUCA_OIDC_NAME = reading.text("PWUCA_OIDC_NAME") or urlsplit(PWUCA_OIDC_URL).hostname or ""

PWUCA_PASSWORDS = reading.flag("PWUCA_PASSWORDS", True)
if not (PWUCA_PASSWORDS or PWUCA_OIDC_URL):
    raise ImproperlyConfigured("With PWUCA_PASSWORDS=false, signing in needs PWUCA_OIDC_URL.")

SOCIALACCOUNT_ADAPTER = "accounts.sign_on.adapter.Adapter"
SOCIALACCOUNT_EMAIL_AUTHENTICATION = False  # An address alone never opens an account.
SOCIALACCOUNT_EMAIL_VERIFICATION = "none"
_client = {
    "provider_id": "sso",
    "name": PWUCA_OIDC_NAME,
    "client_id": PWUCA_OIDC_CLIENT_ID,
    "secret": PWUCA_OIDC_SECRET,
    "settings": {
        "server_url": PWUCA_OIDC_URL,
        "oauth_pkce_enabled": True,
        # The standard's default, and so what a client is registered with unless told otherwise.
        "token_auth_method": "client_secret_basic",
    },
}
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = {
    "openid_connect": {
        "provider_class": "accounts.sign_on.provider.Provider",
        "APPS": [_client] if PWUCA_OIDC_URL else [],
    }
}
