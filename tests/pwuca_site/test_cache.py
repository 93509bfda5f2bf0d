import redis

from pwuca_site.cache import ForgivingRedisCache
from tests.support.processes import free_port
from tests.support.services import Redis


def test_it_is_an_empty_cache_while_redis_is_away():
    cache = ForgivingRedisCache(f"redis://127.0.0.1:{free_port()}", {})
    assert (cache.add("a", 1), cache.incr("a"), cache.get("a", "none")) == (True, 1, "none")


def test_each_requests_cache_object_uses_the_same_connection():
    server = Redis().start()
    try:
        caches = [ForgivingRedisCache(server.url, {}) for _request in range(5)]
        caches[0].set("count", 0)
        assert [cache.incr("count") for cache in caches] == [1, 2, 3, 4, 5]
        with redis.from_url(server.url) as counting:
            assert len(counting.client_list()) == 2
    finally:
        server.stop()
