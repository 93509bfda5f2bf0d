from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.access import View, check_standing, visitor
from pwuca_core.refusals import Refusal, refusal_response
from pwuca_core.times import readers_zone

# Someone who is locked out can still leave, dismiss a notice, and take or delete their data.
_OPEN_TO_ALL = {
    "sign-out",
    "account_logout",
    "my-data",
    "delete-account",
    "language",
    "manifest",
    "dismiss-notice",
}


class ZoneMiddleware(MiddlewareMixin):
    """Makes the reader's time zone the current one. It stays so while the answer is streamed."""

    def process_request(self, request: HttpRequest) -> None:
        timezone.activate(readers_zone(request.COOKIES))


class StandingMiddleware(MiddlewareMixin):
    """Shows a banned or suspended person why, in place of every page."""

    def process_view(self, request: HttpRequest, view: View, *args: Any) -> HttpResponse | None:
        match = request.resolver_match
        if (user := visitor(request)) and match and match.url_name not in _OPEN_TO_ALL:
            try:
                check_standing(user)
            except Refusal as refusal:
                return refusal_response(request, refusal)
        return None


class GuestMiddleware(MiddlewareMixin):
    """Makes a guest look signed out to allauth, so that they can sign up or in."""

    def process_view(self, request: HttpRequest, view: View, *args: Any) -> None:
        user = visitor(request)
        if user and user.is_guest:
            if request.path.startswith("/accounts/"):
                # A pupil stays in their class, whoever signs in next on that computer.
                request.guest = None if user.is_pupil else user  # type: ignore[attr-defined]
                request.user = AnonymousUser()
            elif not (settings.PWUCA_GUESTS or user.is_pupil):
                request.user = AnonymousUser()
