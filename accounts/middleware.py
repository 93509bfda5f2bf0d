from typing import Any, cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.access import View, check_standing, visitor
from accounts.refusals import Refusal, refusal_response

# Someone who is locked out can still leave, and take or delete their data.
_OPEN_TO_ALL = {"sign-out", "account_logout", "my-data", "delete-account", "language", "manifest"}
_MAX_FORM_BYTES = 2**20


def _is_slow_to_read(request: HttpRequest) -> bool:
    """Undoing percent signs takes much memory, and only an account's pasted list is so long."""
    if request.content_type != "application/x-www-form-urlencoded":
        return False
    user = visitor(request)
    return user is None or user.is_guest or not request.path.startswith(("/lists/", "/admin/"))


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.headers.get("Content-Length", "")
        size = int(length) if length.isdecimal() else 0
        if size > cast(int, settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
            message = _("That is too large. An upload can be at most 10 MB.")
        elif size > _MAX_FORM_BYTES and _is_slow_to_read(request):
            message = _("That is too large. A form with no file can be at most 1 MB.")
        else:
            return None
        return refusal_response(request, Refusal("too_large", message, 413))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        message = _("This address does not take that kind of request.")
        refused = refusal_response(request, Refusal("wrong_method", message, 405))
        refused["Allow"] = response.get("Allow", "")
        return refused

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal_response(request, error) if isinstance(error, Refusal) else None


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
    """To allauth a guest is signed out, so that they can sign up or in."""

    def process_view(self, request: HttpRequest, view: View, *args: Any) -> None:
        user = visitor(request)
        if user and user.is_guest:
            if request.path.startswith("/accounts/"):
                request.guest = user  # type: ignore[attr-defined]
                request.user = AnonymousUser()
            elif not settings.PWUCA_GUESTS:
                request.user = AnonymousUser()
