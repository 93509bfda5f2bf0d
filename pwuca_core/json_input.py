"""Reading the JSON that clients send, over HTTP or a socket."""

import json
from typing import Any

from django.utils.translation import gettext as _

from pwuca_core.refusals import Refusal

MAX_MESSAGE_BYTES = 16 * 1024
_MAX_DEPTH = 12


def read_message(raw: str | bytes) -> dict[str, Any]:
    """A JSON object that both databases can store."""
    if len(raw) > MAX_MESSAGE_BYTES:
        message = _("A message can be at most %(count)s bytes long.")
        raise Refusal("too_large", message % {"count": MAX_MESSAGE_BYTES}, 413)
    try:
        parsed = json.loads(raw)
        _check_storable(parsed, _MAX_DEPTH)
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise Refusal("bad_json", _("Send one JSON object, with plain text and finite numbers."))
    return parsed


def _check_storable(value: object, depth: int) -> None:
    if depth < 0:
        raise ValueError("nested too deeply")
    if isinstance(value, str):
        if b"\0" in value.encode():  # A lone surrogate fails to encode, with a ValueError too.
            raise ValueError("NUL")
    elif isinstance(value, int | float):
        if not abs(value) < 2**63:
            raise ValueError("not finite")
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_storable(item, depth - 1)
