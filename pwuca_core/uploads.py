"""Parsing what people upload, outside the serving process."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar, cast

import django
from django.apps import apps
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from pwuca_core.refusals import Refusal
from pwuca_core.workers.pool import Busy
from pwuca_core.workers.processes import ProcessPool

T = TypeVar("T")

MAX_SECONDS = 60
MAX_MEGABYTES = 600

_parsers = ProcessPool(
    "uploads",
    2,
    seconds=MAX_SECONDS,
    max_bytes=MAX_MEGABYTES * 2**20,
    share=1,
    backlog=50,
    own_backlog=10,
)


def parse_apart(function: Callable[..., T], *args: Any, owner: str) -> T:
    """Run `function`, whose module imports no models, in the caller's language.

    Its result is unpickled in the server, so it should be a few large objects, not many small ones.
    """
    language = translation.get_language() or settings.LANGUAGE_CODE
    try:
        job = (settings.LOCALE_PATHS, language, function, *args)
        return cast(T, _parsers.call(_translated, *job, owner=owner))
    except Busy:
        raise Refusal("busy", _("Many files are being read. Try again in a minute."), 429) from None
    except (TimeoutError, MemoryError, BrokenProcessPool):
        message = _(
            "This file could not be read in %(seconds)s seconds and %(megabytes)s MB of memory. "
            "Save it as plain text, or split it."
        )
        params = {"seconds": MAX_SECONDS, "megabytes": MAX_MEGABYTES}
        raise Refusal("too_costly", message % params, 413) from None


def _translated(locale_paths: Any, language: str, function: Callable[..., T], *args: Any) -> T:
    if not apps.ready:
        # Only the catalogues: the site's own settings would load every app.
        settings.configure(LOCALE_PATHS=locale_paths, LOGGING_CONFIG=None)
        django.setup(set_prefix=False)
    with translation.override(language):
        return function(*args)
