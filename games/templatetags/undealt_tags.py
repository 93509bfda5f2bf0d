from collections.abc import Sequence
from itertools import islice
from typing import Any

from django import template

from dictionary.lexicon.list_index import Entry, entries_in
from games.kinds import KINDS

register = template.Library()

_MAX_CHECKED = 1000


@register.simple_tag
def undealt_words(lines: str, entries: Sequence[Entry]) -> dict[str, Any]:
    """What each game leaves out of an unsaved list's first `lines`, or else of stored `entries`."""
    if lines:
        entries = list(islice(entries_in(lines), _MAX_CHECKED + 1))
    games = []
    for kind in KINDS.values():
        by_reason: dict[str, list[str]] = {}
        for word, reason in kind.undealt(entries[:_MAX_CHECKED]):
            by_reason.setdefault(reason, []).append(word)
        if by_reason:
            games.append(
                (kind.title, [(why, len(w), ", ".join(w)) for why, w in by_reason.items()])
            )
    return {"games": games, "checked": _MAX_CHECKED if len(entries) > _MAX_CHECKED else None}
