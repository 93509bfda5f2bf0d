"""A lobby whose members play one game after another, as quickly as people might."""

import asyncio
import contextlib
import random
import ssl
from collections import Counter

import requests

from benchmarks.crowd.choices import choose
from benchmarks.crowd.connection import Connection, Json, Person
from benchmarks.drill.sites import Site

_CSRF = "x" * 32


class Room:
    def __init__(self, site: Site, people: list[Person], setup: Json, bots: int = 0) -> None:
        self.site, self.people, self.setup, self.bots = site, people, setup, bots
        self.seats: list[Connection] = []
        self.acknowledged: list[tuple[str, str, int]] = []
        """The game, the key and the version of each."""
        self.refusals: Counter[str] = Counter()
        self.is_resting = False
        self.busy = 0
        """How many requests and actions await an answer."""
        self._rng = random.Random(people[0].id)

    async def open(self) -> None:
        self.path = f"/lobbies/{(await self.ask('POST', '/lobbies', self.setup))['code']}"
        for person in self.people[1:]:
            await self.ask("POST", f"{self.path}/join", person=person)
        for _ in range(self.bots):
            await self.ask("POST", f"{self.path}/bots", {"level": 1})

    async def play_on(self) -> None:
        while not self.is_resting:
            self.busy += 1
            # A start whose answer was lost has still started a game, so ask which one is on.
            await self.ask("POST", f"{self.path}/start")
            game = (await self.ask("GET", self.path))["game_id"]
            self.seats = [self.connect(game, person) for person in self.people]
            self.busy -= 1
            try:
                await asyncio.gather(*map(self._take_part, self.seats))
            finally:
                await asyncio.gather(*(seat.close() for seat in self.seats))

    def connect(self, game: str, person: Person) -> Connection:
        proxy = self.site.proxy
        tls = ssl.create_default_context(cafile=proxy.certificate) if proxy else None
        return Connection(self.site.url, game, person, tls)

    async def _take_part(self, seat: Connection) -> None:
        await seat.reached(0)
        while (seen := seat.snapshot)["status"] == "playing":
            if self.is_resting or seen["seat"] not in seen["waiting_on"]:
                await seat.reached(seen["version"] + 1)
                continue
            await asyncio.sleep(self._rng.uniform(0.1, 0.4))
            if seat.snapshot["seat"] in seat.snapshot["waiting_on"]:
                await self._act(seat)

    async def _act(self, seat: Connection) -> None:
        self.busy += 1
        answer = await seat.act(choose(seat.snapshot, self._rng))
        self.busy -= 1
        if answer["type"] == "ack":
            self.acknowledged.append((seat.game, answer["key"], answer["version"]))
            await seat.reached(answer["version"])
        else:
            self.refusals[answer["error"]["code"]] += 1

    async def ask(
        self, method: str, path: str, body: Json | None = None, person: Person | None = None
    ) -> Json:
        """The API's answer, once it gives one."""
        headers = (person or self.people[0]).headers(self.site.url) | {"X-CSRFToken": _CSRF}
        headers["Cookie"] += f"; csrftoken={_CSRF}"
        verify = self.site.proxy.certificate if self.site.proxy else True
        url = f"{self.site.url}/api/v1{path}"
        while True:
            with contextlib.suppress(requests.RequestException):
                answer = await asyncio.to_thread(
                    requests.request,
                    method,
                    url,
                    json=body,
                    headers=headers,
                    verify=verify,
                    timeout=20,
                )
                assert answer.status_code in (200, 409, 502, 503), answer.text
                if answer.status_code < 500:
                    return answer.json()
            await asyncio.sleep(0.5)
