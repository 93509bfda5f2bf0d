"""A socket from its handshake to its close: limits, JSON messages, refusals and pushes."""

import asyncio
import json
import logging
import time
from typing import Any, Self
from urllib.parse import parse_qsl

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from pwuca_core import metrics
from pwuca_core.addresses import client_address
from pwuca_core.json_input import read_message
from pwuca_core.moved import released_name
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.bounds import Allowance
from pwuca_core.sockets.hub import hub

logger = logging.getLogger(released_name(__name__))

REFUSED = 4403
"""The close code that tells a client not to reconnect."""
FLOODING = 4429
COME_BACK = 4503

# When a restart brings everyone back at once, those already here must still get their turn.
_arrivals = asyncio.Semaphore(4)


class Socket(AsyncWebsocketConsumer):
    group = ""
    tags: set[str]
    language: str
    is_open = False
    _allowance: Allowance | None = None

    async def authenticate(self) -> int | None:
        """Set `group`, `tags` and `language`, and give the user's id, or raise a `Refusal`."""
        raise NotImplementedError

    async def recheck(self) -> None:
        """Close the socket unless it still has the right to be open."""
        raise NotImplementedError

    @classmethod
    async def sweep(cls, sockets: list[Self]) -> None:
        """Every few heartbeats: recheck those that may have missed being told to."""

    async def send_state(self) -> None:
        """Send the present state, once subscribed and after each recheck."""

    async def depart(self) -> None:
        """Runs once the socket has closed."""

    async def handle(self, message: dict[str, Any]) -> None:
        raise Refusal("bad_message", _("This socket does not take that message."))

    @classmethod
    async def deliver(cls, sockets: list[Self], body: Any) -> None:
        """Pass on what was published to one group."""
        text = json.dumps(body)
        for socket in sockets:
            await socket.push(text)

    @classmethod
    async def on_heartbeat(cls, groups: dict[str, list[Self]]) -> None:
        """At each heartbeat: note who is present, and make up for lost pushes."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop joins the layer, which the hub does once for the whole process. It also
        # makes a task for every message, and hops to one shared thread.
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            self.is_open = False
            hub.leave(self.group, self)
            if self._allowance:
                self._allowance.give_back()
        await self.depart()

    async def websocket_connect(self, message: Any) -> None:
        try:
            async with _arrivals:
                await self.connect()
        except Refusal:
            await self.close()
        except DatabaseError:
            logger.exception("A socket could not open")
            await self.close(COME_BACK)

    async def connect(self) -> None:
        scope: Any = self.scope
        self.headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        self.query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        self.route: dict[str, str] = scope["url_route"]["kwargs"]
        peer = (scope.get("client") or ["127.0.0.1"])[0]
        self.address = client_address(peer, self.headers.get("x-forwarded-for", ""))
        self._allowance = Allowance(type(self).__name__, self.address, await self.authenticate())
        await self.accept()
        self.is_open = True
        await hub.join(self.group, self)
        await self.send_state()

    async def start_again(self) -> None:
        """After a restore, when what the client knows may be ahead of the database."""
        with translation.override(self.language):
            refusal = Refusal("restored", _("The site was put back to a backup. Connect again."))
        await self.push_json({"type": "closed", "error": refusal.as_json()})
        await self.hang_up(COME_BACK)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self.is_open and self._allowance):
            return
        key = None
        try:
            self._allowance.spend()
            if self._allowance.is_flooding:
                metrics.DROPPED.labels("flooding").inc()
                await self.hang_up(FLOODING)
                return
            message = read_message(text_data or bytes_data or "")
            key = message.get("key")
            if self._allowance.is_overdrawn:
                raise Refusal("rate_limited", _("You are sending too fast. Slow down."), 429)
            if message.get("type") == "ping":
                await self.push_json({"type": "pong", "now": time.time()})
            else:
                await self.handle(message)
        except Refusal as refusal:
            await self.push_json({"type": "error", "key": key, "error": refusal.as_json()})
        except Exception:
            logger.exception("A socket message failed")
            error = {"code": "server_error", "message": _("The server could not do that just now.")}
            await self.push_json({"type": "error", "key": key, "error": error})

    async def push(self, text: str) -> None:
        if self.is_open:
            try:
                await self.base_send({"type": "websocket.send", "text": text, "bytes": None})
            except Exception:
                # The peer has just gone. The others in the group must still be served.
                self.is_open = False

    async def push_json(self, body: object) -> None:
        await self.push(json.dumps(body))

    async def hang_up(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            hub.leave(self.group, self)
            await self.close(code)
