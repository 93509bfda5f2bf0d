"""The cache that processes share."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError

logger = logging.getLogger(__name__)


def _forgiving(method: Callable[..., Any], fallback: object) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return method(*args, **kwargs)
        except RedisError as error:
            logger.warning("Redis did not answer", exc_info=error)
            return fallback

    return call


class _SharedPool(ConnectionPool):
    """Django makes a cache object for each request, and each would connect anew."""

    from_url = staticmethod(cache(ConnectionPool.from_url))  # type: ignore[assignment]


class ForgivingRedisCache(RedisCache):
    """Acts as an empty cache while Redis is away: it holds only hints, and play must go on."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        options = {"pool_class": _SharedPool, **params.get("OPTIONS", {})}
        super().__init__(server, params | {"OPTIONS": options})

    add = _forgiving(RedisCache.add, True)
    set = _forgiving(RedisCache.set, None)
    get_many = _forgiving(RedisCache.get_many, {})
    set_many = _forgiving(RedisCache.set_many, [])
    delete = _forgiving(RedisCache.delete, False)
    delete_many = _forgiving(RedisCache.delete_many, None)
    incr = _forgiving(RedisCache.incr, 1)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return _forgiving(super().get, default)(key, default, version)
