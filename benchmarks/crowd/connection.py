"""A player's socket. It keeps the browser's habits and timings: see site/socket.js."""

import asyncio
import contextlib
import json
import random
import secrets
import ssl
from dataclasses import dataclass
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

Json = dict[str, Any]
_PING_SECONDS = 10
_RETRY_CODES = ("server_error", "rate_limited")


@dataclass(frozen=True)
class Person:
    id: int
    session: str

    def headers(self, site: str) -> dict[str, str]:
        address = f"10.{self.id >> 16 & 255}.{self.id >> 8 & 255}.{self.id & 255}"
        return {"Cookie": f"sessionid={self.session}", "Origin": site, "X-Forwarded-For": address}


class Connection:
    def __init__(self, site: str, game: str, person: Person, tls: ssl.SSLContext | None = None):
        self.site, self.game, self.person, self.tls = site, game, person, tls
        self.snapshot: Json = {"version": -1}
        self.connects = 0
        self.socket: ClientConnection | None = None
        self._changed = asyncio.Event()
        self._unanswered: dict[str, tuple[str, asyncio.Future[Json]]] = {}
        self._tasks = [asyncio.create_task(self._stay()), asyncio.create_task(self._ping())]

    def dial(self) -> connect:
        return connect(
            f"{self.site.replace('http', 'ws', 1)}/ws/games/{self.game}",
            additional_headers=self.person.headers(self.site),
            ssl=self.tls,
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=5,
            close_timeout=1,
        )

    async def reached(self, version: int) -> None:
        while self.snapshot["version"] < version:
            self._changed.clear()
            await self._changed.wait()

    async def act(self, action: Json) -> Json:
        """The acknowledgement or the refusal, however many tries that takes."""
        key, answer = secrets.token_hex(8), asyncio.get_running_loop().create_future()
        text = json.dumps({"key": key, "version": self.snapshot["version"], "action": action})
        self._unanswered[key] = text, answer
        await self.send(text)
        return await answer

    async def send(self, text: str) -> None:
        if self.socket:
            with contextlib.suppress(WebSocketException):
                await self.socket.send(text)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _stay(self) -> None:
        failures = 0
        while True:
            with contextlib.suppress(WebSocketException, OSError, EOFError):
                async with self.dial() as self.socket:
                    failures, self.connects = 0, self.connects + 1
                    for text, _answer in list(self._unanswered.values()):
                        await self.send(text)
                    async for text in self.socket:
                        self._receive(json.loads(text))
            self.socket = None
            await asyncio.sleep(min(0.2 * 2**failures, 3) * (0.5 + random.random()))
            failures += 1

    async def _ping(self) -> None:
        await asyncio.sleep(random.uniform(0, _PING_SECONDS))
        while True:
            await self.send('{"type": "ping"}')
            await asyncio.sleep(_PING_SECONDS)

    def _receive(self, message: Json) -> None:
        if message["type"] == "snapshot" and message["version"] >= self.snapshot["version"]:
            self.snapshot = message
            self._changed.set()
        elif (key := message.get("key")) in self._unanswered:
            if message.get("error", {}).get("code") in _RETRY_CODES:
                self._tasks.append(asyncio.create_task(self._resend(key)))
            else:
                self._unanswered.pop(key)[1].set_result(message)

    async def _resend(self, key: str) -> None:
        await asyncio.sleep(2)
        if key in self._unanswered:
            await self.send(self._unanswered[key][0])
