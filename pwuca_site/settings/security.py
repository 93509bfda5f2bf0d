"""The site's address, cookies, headers and size limits."""

from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from pwuca_site.settings import reading
from pwuca_site.settings.environment import DEBUG as DEBUG
from pwuca_site.settings.environment import GIVEN_SECRET_KEY, stored_secret_key

SECRET_KEY = GIVEN_SECRET_KEY or stored_secret_key()

PWUCA_URL = reading.origin("PWUCA_URL")
_url = urlsplit(PWUCA_URL)
# For links when there is no other address. `serve` sets it.
PWUCA_LOCAL_URL = "http://127.0.0.1:8000"
PWUCA_PROXIES = reading.whole_number("PWUCA_PROXIES", 0)
PWUCA_METRICS_TOKEN = reading.text("PWUCA_METRICS_TOKEN")
PWUCA_RATE_LIMITS = reading.flag("PWUCA_RATE_LIMITS", True)

_host = _url.netloc.removesuffix(f":{_url.port}")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_host])]
CSRF_TRUSTED_ORIGINS = [PWUCA_URL] if PWUCA_URL else []
CSRF_FAILURE_VIEW = "pwuca_site.errors.csrf_failure"

# On plain HTTP, as on a LAN, browsers drop Secure cookies and complain of the opener policy.
_https = _url.scheme == "https"
if _https and not PWUCA_PROXIES:
    raise ImproperlyConfigured("An https PWUCA_URL needs a proxy in front: set PWUCA_PROXIES=1.")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PWUCA_PROXIES else None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Room for the largest word list, pasted or uploaded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 12 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 2
