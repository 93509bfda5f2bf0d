"""Static files with hashed names, gathered into the data folder."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A page asks for dozens, and none changes while the site runs.
        self.url = lru_cache(maxsize=1000)(super().url)


def collect_if_changed() -> None:
    """Collect static files unless their sources are unchanged, since it takes seconds."""
    sources = sorted(
        (name, storage.size(name), storage.get_modified_time(name).timestamp())
        for finder in get_finders()
        for name, storage in finder.list([])
    )
    fingerprint = hashlib.sha256(repr(sources).encode()).hexdigest()
    stamp = Path(settings.STATIC_ROOT) / "fingerprint"
    with FileLock(f"{settings.STATIC_ROOT}.lock"):
        if not stamp.exists() or stamp.read_text() != fingerprint:
            call_command("collectstatic", interactive=False, clear=stamp.exists(), verbosity=0)
            stamp.write_text(fingerprint)
