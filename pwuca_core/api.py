"""How an API route's body is read, and the shape of its refusals."""

from typing import Any

from django.http import HttpRequest
from ninja import Schema
from ninja.parser import Parser

from pwuca_core.json_input import read_message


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
