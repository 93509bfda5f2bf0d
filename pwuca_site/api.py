"""The JSON API: its routers, and one shape for every refusal."""

from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema, get_schema

from accounts.api import SIGNED_IN
from accounts.inbox.api import router as inbox
from dictionary.api import router as words
from events.api.routes import router as events
from friends.api import router as friends
from games.views.api import router as games
from lobbies.api import router as lobbies
from pwuca_core.api import StrictParser
from pwuca_core.refusals import Refusal, refusal_response
from pwuca_site.api_reference import Reference

# Building it takes half a second, and anyone may ask for it.
_kept_schema = cache(get_schema)


class Api(NinjaAPI):
    def get_openapi_schema(
        self, *, path_prefix: str | None = None, path_params: dict[str, Any] | None = None
    ) -> OpenAPISchema:
        if path_prefix is None:
            path_prefix = self.get_root_path(path_params or {})
        return _kept_schema(self, path_prefix)


api = Api(
    title="PWUCA",
    version="1",
    auth=SIGNED_IN,
    parser=StrictParser(),
    docs=Reference(),
    urls_namespace="api",
)
api.add_router("/lobbies", lobbies, tags=["lobbies"])
api.add_router("/games", games, tags=["games"])
api.add_router("", inbox, tags=["inbox"])
api.add_router("/words", words, tags=["words"])
api.add_router("", friends)
api.add_router("/events", events, tags=["events"])


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case AuthenticationError():
            return Refusal("signed_out", _("Sign in, or send a valid token."), 401)
        case ValidationError():
            first = error.errors[0]
            detail = f"{first['loc'][-1]}: {first['msg']}"
            message = _("That could not be read (%(detail)s).") % {"detail": detail}
            return Refusal("bad_request", message, 422)
        case HttpError() if isinstance(error.__cause__, Refusal):
            return error.__cause__
        case HttpError():
            code = "csrf" if error.status_code == 403 else "bad_request"
            return Refusal(code, error.message, error.status_code)
        case _:
            return Refusal("not_found", _("There is nothing at this address."), 404)


def _refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    assert isinstance(error, Exception)
    return refusal_response(request, _as_refusal(error))


for _kind in (Refusal, AuthenticationError, ValidationError, HttpError, Http404):
    api.add_exception_handler(_kind, _refuse)
