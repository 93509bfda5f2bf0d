"""Caches that go by a word list's version, which never changes while the database stays."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


def cached_by_version(size: int) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        cached = lru_cache(size)(function)
        _clearers.append(cached.cache_clear)
        return cast(F, cached)

    return decorate


def clear() -> None:
    """For when the database has been replaced, and an id may mean another list."""
    for each in _clearers:
        each()
