from collections.abc import Sequence
from functools import cached_property
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from redis.asyncio import Redis


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """The layer of a site with Redis.

    The stock layer waits for Redis after each push. A busy process hears one answer in each round
    of its loop, so its pushes would fall ever further behind.
    """

    @cached_property
    def _client(self) -> Redis:
        return Redis.from_url(settings.REDIS_URL)

    async def send_together(self, messages: Sequence[tuple[str, dict[str, Any]]]) -> None:
        """Each to its group, in one journey. Call on the server's loop."""
        pipeline = self._client.pipeline(transaction=False)
        for group, message in messages:
            pipeline.publish(self._get_group_channel_name(group), self.serialize(message))
        await pipeline.execute()
