"""Caches that go by a word list's version, which never changes while the database stays."""

import sys
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., str])

_caches: list[dict[Any, str]] = []


def cached_text(max_bytes: int) -> Callable[[F], F]:
    """Cache texts up to `max_bytes`, dropping the least lately used. One is made at a time."""

    def decorate(function: F) -> F:
        texts: dict[Any, str] = {}
        making = threading.Lock()
        _caches.append(texts)

        @wraps(function)
        def cached(*args: Any) -> str:
            with making:
                text = texts.pop(args, None)
                text = texts[args] = function(*args) if text is None else text
                while sum(map(sys.getsizeof, list(texts.values()))) > max_bytes:
                    texts.pop(next(iter(texts)), None)
                return text

        return cast(F, cached)

    return decorate


def clear() -> None:
    """Empty the caches. After a restore, an id may mean another list."""
    for each in _caches:
        each.clear()
