"""Django's own errors, as a page or in the API's form."""

import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from pwuca_core.origins import log_refused_origin
from pwuca_core.refusals import Refusal, refusal_response, wants_json


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("That request was too large, or could not be read.")
    return refusal_response(request, Refusal("bad_request", message))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, Refusal("forbidden", _("You may not do that."), 403))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("There is nothing at this address. The pwuca may have run off with it.")
    return refusal_response(request, Refusal("not_found", message, 404))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed"):
        log_refused_origin("form", request.headers["Origin"])
    message = _("That form has expired, or cookies are off. Go back, reload and try again.")
    return refusal_response(request, Refusal("csrf", message, 403))


def server_error(request: HttpRequest) -> HttpResponse:
    """The 500 page. It reads nothing from the database, which may be the trouble."""
    status = 503 if isinstance(sys.exception(), OperationalError) else 500
    if wants_json(request):
        refusal = Refusal("server_error", _("The server could not do that just now."))
        return JsonResponse({"error": refusal.as_json()}, status=status)
    return HttpResponse(render_to_string("500.html"), status=status)
