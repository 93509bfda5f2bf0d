"""The second baseline: a consumer in the manner of Channels' tutorial, on the site's own tables.

It reads the game, adds a move, saves the game and calls `group_send`. It checks and judges nothing.
"""

import json
from typing import Any

import django
from django.conf import settings

settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
django.setup()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.routing import URLRouter  # noqa: E402
from django.urls import path  # noqa: E402
from django.utils import timezone  # noqa: E402

from benchmarks.speed.bare import VIEW  # noqa: E402
from games.models import Game  # noqa: E402


class Consumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.game = self.scope["url_route"]["kwargs"]["game"]
        await self.channel_layer.group_add(self.game, self.channel_name)
        await self.accept()
        await self.moved({"version": 0, "view": VIEW})

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.game, self.channel_name)

    async def receive(self, text_data: str) -> None:
        if "action" in (move := json.loads(text_data)):
            event = {"type": "moved", "version": await self.store(move), "view": VIEW}
            await self.channel_layer.group_send(self.game, event)

    async def moved(self, event: dict[str, Any]) -> None:
        await self.send(json.dumps(event | {"type": "snapshot"}))

    @database_sync_to_async
    def store(self, move: dict[str, Any]) -> int:
        game = Game.objects.get(pk=self.game)
        game.version += 1
        game.moves.create(
            number=game.version,
            user=self.scope["user"],
            key=move["key"],
            action=move["action"],
            facts={},
            events=[],
            played_at=timezone.now(),
        )
        game.save(update_fields=["version", "state"])
        return game.version


application = AuthMiddlewareStack(URLRouter([path("ws/games/<game>", Consumer.as_asgi())]))
