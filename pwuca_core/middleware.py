"""Turns a `Refusal`, a body that is too large or a wrong method into an answer."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from pwuca_core.refusals import Refusal, refusal_response

_MAX_FORM_BYTES = 2**20


def _is_slow_to_read(request: HttpRequest) -> bool:
    """Undoing percent signs takes much memory, and only an account's pasted list is so long."""
    if request.content_type != "application/x-www-form-urlencoded":
        return False
    has_account = not getattr(request.user, "is_guest", True)
    return not has_account or not request.path.startswith(("/lists/", "/admin/"))


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.headers.get("Content-Length", "")
        size = int(length) if length.isdecimal() else 0
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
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
