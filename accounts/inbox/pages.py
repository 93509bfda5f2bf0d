"""A person's open pages: whether they have any, and sending to them.

Who is here is kept in the cache, which processes share, so that it costs the database nothing.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.cache import cache

from pwuca_core.sockets.hub import publish

_SECONDS = 10
"""More than two heartbeats."""


def group_of(user_id: int) -> str:
    return f"person.{user_id}"


def tell_pages(user_id: int, message: dict[str, Any]) -> None:
    """Send JSON with a `type`, once the transaction commits. It is a hint, and may be lost."""
    publish(group_of(user_id), message)


def online(user_ids: Iterable[int]) -> set[int]:
    """Those who have a page open, or had one within ten seconds."""
    return _stamped("online", user_ids)


def looking(user_ids: Iterable[int]) -> set[int]:
    """Those who have a page on their screen."""
    return _stamped("looking", user_ids)


def stamp(is_looking: Mapping[int, bool]) -> None:
    """Note that these people have a page open."""
    keys = [f"online:{user_id}" for user_id in is_looking]
    keys += [f"looking:{user_id}" for user_id, value in is_looking.items() if value]
    cache.set_many(dict.fromkeys(keys, 1), _SECONDS)


def look_away(user_id: int) -> None:
    """A page of theirs on another process undoes this at its next heartbeat."""
    cache.delete(f"looking:{user_id}")


def _stamped(what: str, user_ids: Iterable[int]) -> set[int]:
    keys = {f"{what}:{user_id}": user_id for user_id in user_ids}
    return {keys[key] for key in cache.get_many(keys)}
