"""This process's one connection to the channel layer, fanned out to its sockets.

A push is only a hint: the database is the truth, and the heartbeat makes up for lost pushes.
"""

import asyncio
import contextvars
import hashlib
import json
import logging
import time
from collections import defaultdict
from collections.abc import Coroutine
from typing import Any, Protocol

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 4
_LAYER_TIMEOUT = 2
_EVERYONE = "everyone"


class Listener(Protocol):
    """What the hub needs of a socket. All those in a group are of one class."""

    tags: set[str]

    async def recheck(self) -> None: ...
    @classmethod
    async def deliver(cls, sockets: list[Any], body: Any) -> None: ...
    @classmethod
    async def heartbeat(cls, groups: dict[str, list[Any]]) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._layer: Any = None
        self._channel: str | None = None
        self._groups: dict[str, set[Listener]] = {}
        self._subscribed: set[str] = set()
        self._subscribing = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._echoed_at = 0.0

    @property
    def is_healthy(self) -> bool:
        """Whether a message has lately gone through the layer and come back."""
        return time.monotonic() - self._echoed_at < 3 * HEARTBEAT_SECONDS

    def start(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._layer = get_channel_layer()
        self.spawn(self._listen())
        self.spawn(self._beat())

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, so that the task keeps nothing of the request that happened to start it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def join(self, group: str, socket: Listener) -> None:
        self._groups.setdefault(group, set()).add(socket)
        if group not in self._subscribed:
            await self._sync_subscriptions()

    def leave(self, group: str, socket: Listener) -> None:
        """The layer subscription ends at the next heartbeat, so a reload keeps it."""
        self._groups.get(group, set()).discard(socket)
        if not self._groups.get(group):
            self._groups.pop(group, None)

    async def send(self, group: str, text: str) -> None:
        try:
            async with asyncio.timeout(_LAYER_TIMEOUT):
                await self._layer.group_send(group, _envelope(group, text))
        except Exception as error:
            logger.warning("The channel layer is away (%r); only this process hears.", error)
            await self._dispatch(group, text)

    async def _sync_subscriptions(self) -> None:
        try:
            async with asyncio.timeout(_LAYER_TIMEOUT), self._subscribing:
                self._channel = self._channel or await self._layer.new_channel()
                wanted = {_EVERYONE, *self._groups}
                for group in wanted - self._subscribed:
                    await self._layer.group_add(group, self._channel)
                    self._subscribed.add(group)
                for group in self._subscribed - {_EVERYONE, *self._groups}:
                    self._subscribed.discard(group)
                    await self._layer.group_discard(group, self._channel)
        except Exception as error:
            logger.warning("Could not subscribe (%r); the next heartbeat tries again.", error)

    async def _listen(self) -> None:
        while self._channel is None:
            await asyncio.sleep(0.05)
        while True:
            try:
                message = await self._layer.receive(self._channel)
                self._echoed_at = time.monotonic()
                await self._dispatch(message["group"], message["text"])
            except Exception:
                logger.exception("A push failed")
                await asyncio.sleep(0.1)

    async def _dispatch(self, group: str, text: str) -> None:
        if group == _EVERYONE:
            if tag := json.loads(text):
                for socket in {s for each in self._groups.values() for s in each if tag in s.tags}:
                    self.spawn(socket.recheck())
        elif sockets := list(self._groups.get(group, ())):
            await sockets[0].deliver(sockets, json.loads(text))

    async def _beat(self) -> None:
        while True:
            await self._sync_subscriptions()
            await self.send(_EVERYONE, "null")
            by_class: dict[type[Listener], dict[str, list[Listener]]] = defaultdict(dict)
            for group, sockets in self._groups.items():
                by_class[type(next(iter(sockets)))][group] = list(sockets)
            for socket_class, groups in by_class.items():
                try:
                    await socket_class.heartbeat(groups)
                except Exception:
                    logger.exception("A heartbeat failed")
            await asyncio.sleep(HEARTBEAT_SECONDS)


hub = Hub()


def publish(group: str, body: object) -> None:
    """Push JSON to a group once the current transaction commits. Call from any thread."""
    text = json.dumps(body)

    def send() -> None:
        if hub.loop:
            hub.loop.call_soon_threadsafe(hub.spawn, hub.send(group, text))
        elif settings.REDIS_URL:
            layer: Any = get_channel_layer()
            async_to_sync(layer.group_send)(group, _envelope(group, text))

    transaction.on_commit(send, robust=True)


def recheck(tag: str) -> None:
    """Have each socket with this tag prove again that it may be open. Its group is one tag."""
    publish(_EVERYONE, tag)


def recheck_user(user_id: int) -> None:
    recheck(user_tag(user_id))


def recheck_session(session_key: str) -> None:
    recheck(session_tag(session_key))


def user_tag(user_id: int) -> str:
    return f"user.{user_id}"


def session_tag(session_key: str) -> str:
    return "session." + hashlib.sha256(session_key.encode()).hexdigest()


def _envelope(group: str, text: str) -> dict[str, str]:
    return {"type": "push", "group": group, "text": text}
