"""What every API route shares: who is calling, and how a body is read."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Schema
from ninja.parser import Parser
from ninja.security import HttpBearer, django_auth

from accounts.access import check_standing
from accounts.messages import read_message
from accounts.models import User
from accounts.refusals import Refusal
from accounts.tokens import find_token


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        found = find_token(token)
        if found is None:
            raise Refusal("signed_out", _("That token is unknown or has been revoked."), 401)
        check_standing(found.user)
        request.user = found.user
        return found.user


def _anyone(request: HttpRequest) -> bool:
    return True


SIGNED_IN: list[Any] = [Bearer(), django_auth]
ANYONE: list[Any] = [*SIGNED_IN, _anyone]


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return read_message(request.body)


class Error(Schema):
    code: str
    message: str


class Refused(Schema):
    error: Error


def answers(schema: Any) -> dict[Any, Any]:
    """A route's answers, for the OpenAPI schema."""
    return {200: schema, frozenset({400, 401, 403, 404, 409, 413, 422, 429}): Refused}
