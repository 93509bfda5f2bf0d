"""Requests that no view could use are turned away here, so that no view need think of them."""

import asyncio
import codecs
import contextlib
import logging
from typing import Any

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import DisallowedHost, ValidationError
from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from pwuca_core.refusals import Refusal, refusal_response, wants_json

logger = logging.getLogger(__name__)

# Django would decode the query and the form with any codec, such as `hex` or `unicode_escape`.
_CHARSETS = {"utf-8", "ascii", "iso8859-1", "iso8859-15", "cp1252"}
_UNREADABLE_TYPE = "unreadable"
_LARGEST_ID = 2**63 - 1


def with_parsable_type(scope: Any) -> Any:
    """Django parses Content-Type before any middleware, so one that it cannot is replaced."""
    sent = b",".join(value for name, value in scope["headers"] if name == b"content-type")
    if _is_readable(sent.decode("latin-1")):
        return scope
    others = [header for header in scope["headers"] if header[0] != b"content-type"]
    return scope | {"headers": [*others, (b"content-type", _UNREADABLE_TYPE.encode())]}


async def run_to_its_end(application: Any, scope: Any, receive: Any, send: Any) -> None:
    """Django drops a request whose sender has gone, between any two of its layers.

    A second click does that to the first, which must still save its session and keep its answer.
    """
    has_body = False

    async def receive_only_the_body() -> Any:
        nonlocal has_body
        if has_body:
            await asyncio.Event().wait()
        message = await receive()
        has_body = not message.get("more_body")
        return message

    running = asyncio.create_task(application(scope, receive_only_the_body, send))
    try:
        await asyncio.shield(running)
    except asyncio.CancelledError:
        await running  # Daphne cancels too, some seconds after the sender has gone.
        raise


class EdgeMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            message = gettext_noop(
                "This site does not answer to that name. Whoever runs it can set PWUCA_URL to the "
                "address that people use."
            )
            return _without_a_page(request, "unknown_host", message)
        if not _is_readable(request.META.get("CONTENT_TYPE", "")):
            message = gettext_noop("That request’s Content-Type could not be read. Use UTF-8.")
            return _without_a_page(request, "bad_request", message)
        return None

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, route: dict[str, Any]
    ) -> HttpResponse | None:
        numbers = (value for value in route.values() if isinstance(value, int))
        if "\0" in request.path or any(number > _LARGEST_ID for number in numbers):
            raise Http404
        if any("\0" in "".join([name, *values]) for name, values in request.GET.lists()):
            return _impossible_value(request)
        try:
            request.POST  # noqa: B018
        except (ValueError, LookupError, TypeError) as error:  # From the headers of a part.
            raise MultiPartParserError from error
        if model_admin := getattr(view, "model_admin", None):
            try:
                for key in request.POST.getlist(ACTION_CHECKBOX_NAME):
                    model_admin.opts.pk.to_python(key)
            except ValidationError:
                raise Http404 from None
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Answer a value that the database cannot hold, which only showed once the view used it."""
        if not isinstance(error, DataError | OverflowError):
            return None
        logger.warning("Refused a value (%s)", type(error).__name__)
        return _impossible_value(request)


def _is_readable(content_type: str) -> bool:
    try:
        kind, parameters = parse_header_parameters(content_type)
        with contextlib.suppress(LookupError):  # Django ignores a charset that it does not know.
            if codecs.lookup(parameters.get("charset", "utf-8")).name not in _CHARSETS:
                return False
    except (ValueError, TypeError):
        return False
    return kind != _UNREADABLE_TYPE


def _impossible_value(request: HttpRequest) -> HttpResponse:
    message = _("That request holds a number that is too large, or a NUL character.")
    return refusal_response(request, Refusal("bad_request", message))


def _without_a_page(request: HttpRequest, code: str, message: str) -> HttpResponse:
    """Refuse without the site's templates, which need a valid host and query."""
    with translation.override(translation.get_language_from_request(request)):
        refusal = Refusal(code, _(message))
    if wants_json(request):
        return JsonResponse({"error": refusal.as_json()}, status=400)
    return HttpResponse(refusal.message, "text/plain; charset=utf-8", status=400)
