"""Telling the operator why a browser was turned away, since its pages seem to work."""

import logging

from django.conf import settings

logger = logging.getLogger(__name__)


def log_refused_origin(what: str, origin: str) -> None:
    if not origin:
        cause = "A proxy may be dropping the Origin header."
    elif origin.partition("://")[2] == settings.PWUCA_URL.partition("://")[2]:
        cause = f"PWUCA_URL is {settings.PWUCA_URL}, with another scheme. Correct it, or redirect."
    else:
        cause = (
            f"PWUCA_URL is {settings.PWUCA_URL or 'not set'}. If people reach the site at that "
            "origin, set PWUCA_URL to it. If not, another site's page tried, and was stopped."
        )
    logger.warning("Refused a %s from the origin %a. %s", what, origin[:100], cause)
