"""The processes that think. Each game has its own, so that none delays another's."""

from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings

from games.kinds import KINDS
from pwuca_core.workers.child import call_by_name
from pwuca_core.workers.processes import ProcessPool

MAX_SECONDS = 120
_REVIEWERS = 2


def think(slug: str, function: str, *args: Any) -> Any:
    """Waits for a worker to run a function of that game's bot package."""
    # Reviews have workers of their own, so that a long one keeps no computer player waiting.
    pool = _pool(slug, function == "review")
    return pool.call(call_by_name, KINDS[slug].bot_module or f"games.bots.{slug}", function, *args)


@cache
def _pool(slug: str, is_for_reviews: bool) -> ProcessPool:
    size = _REVIEWERS if is_for_reviews else settings.PWUCA_BOT_WORKERS
    return ProcessPool(slug, size, seconds=MAX_SECONDS)


def tables_folder() -> Path:
    folder = Path(settings.PWUCA_TABLES_DIR)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
