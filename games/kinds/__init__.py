"""The registry of games."""

from importlib import import_module

from django.utils.translation import gettext as _

from games.kinds.base import Kind
from pwuca_core.refusals import Refusal

_SLUGS = [
    "pwuca",
    "codewords",
    "fiveletters",
    "wheel",
    "crossword",
]

KINDS: dict[str, Kind] = {slug: import_module(f"{__name__}.{slug}").kind for slug in _SLUGS}


def find_kind(slug: str) -> Kind:
    if slug not in KINDS:
        message = _("There is no such game. Choose from: %(games)s.")
        raise Refusal("unknown_game", message % {"games": ", ".join(KINDS)}, 404)
    return KINDS[slug]
