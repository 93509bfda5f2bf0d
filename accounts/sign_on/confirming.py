"""A recent visit to the provider stands in for typing one's password again."""

import time

from django.http import HttpRequest

_KEY = "signed_on_at"
_SECONDS = 300


def note(request: HttpRequest) -> None:
    request.session[_KEY] = time.time()


def is_recent(request: HttpRequest) -> bool:
    return bool(0 <= time.time() - request.session.get(_KEY, 0) < _SECONDS)
