"""The cache that processes share."""

import logging
from collections.abc import Callable
from typing import Any, ClassVar

from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)


def _forgiving(method: Callable[..., Any], fallback: object) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return method(*args, **kwargs)
        except RedisError as error:
            logger.warning("Redis did not answer", exc_info=error)
            return fallback

    return call


class ForgivingRedisCache(RedisCache):
    """Acts as an empty cache while Redis is away: it holds only counters, and play must go on."""

    _client: ClassVar[RedisCacheClient | None] = None

    @property
    def _cache(self) -> RedisCacheClient:
        # Django makes a cache object for each request, and each would connect anew.
        shared = ForgivingRedisCache._client = ForgivingRedisCache._client or super()._cache
        return shared

    add = _forgiving(RedisCache.add, True)
    set = _forgiving(RedisCache.set, None)
    delete = _forgiving(RedisCache.delete, False)
    incr = _forgiving(RedisCache.incr, 1)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return _forgiving(super().get, default)(key, default, version)
