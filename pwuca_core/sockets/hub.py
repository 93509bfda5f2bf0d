"""This process's one connection to the channel layer, fanned out to its sockets.

A push is only a hint: the database is the truth, and the heartbeat makes up for lost pushes.
"""

import asyncio
import contextvars
import hashlib
import json
import logging
import secrets
import time
from collections.abc import Coroutine
from typing import Any, Protocol

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from pydantic_core import to_json

from pwuca_core.moved import released_name

logger = logging.getLogger(released_name(__name__))

_ECHO_SECONDS = 1
_LAYER_TIMEOUT = 2
_EVERYONE = "everyone"


class Listener(Protocol):
    """What the hub and the heartbeat need of a socket. All those in a group are of one class."""

    tags: set[str]

    async def recheck(self) -> None: ...
    async def start_again(self) -> None: ...
    @classmethod
    async def deliver(cls, sockets: list[Any], body: Any) -> None: ...
    @classmethod
    async def on_heartbeat(cls, groups: dict[str, list[Any]]) -> None: ...
    @classmethod
    async def sweep(cls, sockets: list[Any]) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.groups: dict[str, set[Listener]] = {}
        self._name = secrets.token_hex(8)
        self._layer: Any = None
        self._channel: str | None = None
        self._subscribed: set[str] = set()
        self._subscribing = asyncio.Lock()
        self._outbox: list[tuple[str, dict[str, str]]] = []
        self._has_mail = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._echoed_at = self._doubted_at = float("-inf")

    @property
    def is_healthy(self) -> bool:
        """Whether a message has lately gone through the layer and come back."""
        return time.monotonic() - self._echoed_at < 5 * _ECHO_SECONDS

    @property
    def may_have_lost_pushes(self) -> bool:
        return time.monotonic() - self._doubted_at < 3 * _ECHO_SECONDS

    def start(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._layer = get_channel_layer()
        self.spawn(self._echo())
        self.spawn(self._empty_outbox())

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, so that the task keeps nothing of the request that happened to start it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def join(self, group: str, socket: Listener) -> None:
        self.groups.setdefault(group, set()).add(socket)
        # While the layer is away, nobody waits for it: the next echo subscribes.
        if group not in self._subscribed and not self.may_have_lost_pushes:
            await self._subscribe(group)

    def leave(self, group: str, socket: Listener) -> None:
        """Take a socket out of its group. The layer's subscription ends at the next echo."""
        self.groups.get(group, set()).discard(socket)
        if not self.groups.get(group):
            self.groups.pop(group, None)

    async def send(self, group: str, body: object) -> None:
        """Push to a group. This process's own sockets hear at once, even if the layer is down."""
        await self._dispatch(group, body)
        if settings.REDIS_URL:
            self._send_on(group, body)

    async def restart_sockets(self) -> None:
        for socket in [socket for each in self.groups.values() for socket in each]:
            await socket.start_again()

    def _send_on(self, group: str, body: object) -> None:
        self._outbox.append((group, _envelope(group, body, self._name)))
        self._has_mail.set()

    async def _empty_outbox(self) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            messages, self._outbox = self._outbox, []
            try:
                async with asyncio.timeout(_LAYER_TIMEOUT):
                    await self._layer.send_together(messages)
            except Exception as error:
                self._note_failure(error)

    async def _subscribe(self, group: str) -> None:
        try:
            async with asyncio.timeout(_LAYER_TIMEOUT), self._subscribing:
                if self._channel is None:
                    self._channel = await self._layer.new_channel()
                    self.spawn(self._listen())
                await self._layer.group_add(group, self._channel)
                self._subscribed.add(group)
        except Exception as error:
            self._note_failure(error)

    async def _unsubscribe(self, group: str) -> None:
        try:
            async with asyncio.timeout(_LAYER_TIMEOUT), self._subscribing:
                if group not in self.groups:
                    self._subscribed.discard(group)
                    await self._layer.group_discard(group, self._channel)
        except Exception as error:
            self._note_failure(error)

    def _note_failure(self, error: Exception) -> None:
        self._doubted_at = time.monotonic()
        logger.warning("The channel layer is away", exc_info=error)

    async def _listen(self) -> None:
        while True:
            try:
                message = await self._layer.receive(self._channel)
                self._echoed_at = time.monotonic()
                if message.get("from") != self._name:
                    await self._dispatch(message["group"], json.loads(message["text"]))
            except Exception as error:
                self._note_failure(error)
                await asyncio.sleep(0.1)

    async def _dispatch(self, group: str, body: object) -> None:
        try:
            if group == _EVERYONE and body:
                for socket in {s for each in self.groups.values() for s in each if body in s.tags}:
                    self.spawn(socket.recheck())
            elif sockets := list(self.groups.get(group, ())):
                await sockets[0].deliver(sockets, body)
        except Exception:
            logger.exception("A push failed")

    async def _echo(self) -> None:
        """Keep the subscriptions right, and prove that the layer works."""
        while True:
            began, wanted = time.monotonic(), {_EVERYONE, *self.groups}
            for group in wanted ^ self._subscribed:
                await (self._subscribe if group in wanted else self._unsubscribe)(group)
                if self._doubted_at > began:
                    break
            self._send_on(_EVERYONE, None)
            await asyncio.sleep(_ECHO_SECONDS)
            if self._echoed_at < began:
                self._doubted_at = time.monotonic()


hub = Hub()


def publish(group: str, body: object) -> None:
    """Push to a group once the current transaction commits. Call from any thread.

    `body` is JSON, or has `as_json` for the other processes. It must not change afterwards.
    """

    def send() -> None:
        if hub.loop:
            hub.loop.call_soon_threadsafe(hub.spawn, hub.send(group, body))
        elif settings.REDIS_URL:
            layer: Any = get_channel_layer()
            async_to_sync(layer.group_send)(group, _envelope(group, body, "a command"))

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


def _envelope(group: str, body: object, sender: str) -> dict[str, str]:
    text = to_json(body.as_json() if hasattr(body, "as_json") else body).decode()
    return {"type": "push", "group": group, "text": text, "from": sender}
