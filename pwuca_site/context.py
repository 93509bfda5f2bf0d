"""What every page may show."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, Any]:
    theme = request.COOKIES.get("theme")
    return {
        "site_name": settings.PWUCA_SITE_NAME,
        "site_contact": settings.PWUCA_CONTACT,
        "sends_email": settings.PWUCA_SENDS_EMAIL,
        "guests_welcome": settings.PWUCA_GUESTS,
        "signup_open": settings.PWUCA_SIGNUP,
        "members_only": settings.PWUCA_MEMBERS_ONLY,
        "has_passwords": settings.PWUCA_PASSWORDS,
        "sign_on_name": settings.PWUCA_OIDC_URL and settings.PWUCA_OIDC_NAME,
        "theme": theme if theme in ("light", "dark") else "system",
    }
