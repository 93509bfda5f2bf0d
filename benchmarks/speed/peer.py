"""A stored move beside boardgame.io, with both on PostgreSQL. It needs Node.js and npm."""

import asyncio
import contextlib
import json
import os
import secrets
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.speed import servers
from benchmarks.speed.tables import Table, leave, seat
from tests.support.processes import free_port, is_listening, wait_until
from tests.support.services import Postgres, Redis

PACKAGES = ["boardgame.io@0.50.2", "bgio-postgres"]
TABLES, MOVES_EACH, TURNS = 25, 32, 8
ROUND = [*["letter"] * 6, "challenge", "concede"]


class OurTable(Table):
    async def _send(self, version: int) -> None:
        action = {"type": ROUND[version % len(ROUND)]}
        if action["type"] == "letter":
            action |= {"letter": "q", "side": "right"}
        answer = await self.seats[self.seats[0].snapshot["waiting_on"][0]].act(action)
        assert answer["type"] == "ack", answer


class PeerTable:
    """Speaks just enough Socket.IO: 40 opens a namespace, 42 is an event, and 2 is a ping."""

    def __init__(self) -> None:
        self.match, self.state = secrets.token_hex(8), {}
        self.seats: list[ClientConnection] = []

    async def sit_down(self, port: int) -> "PeerTable":
        for number in range(4):
            url = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
            self.seats.append(await connect(url, proxy=None, compression=None, ping_interval=None))
            await self.seats[number].recv()
            await self.seats[number].send("40/rounds,")
            await self.seats[number].recv()
            await self._emit(number, "sync", self.match, str(number), None, 4)
            self.state = (await self._hear(number, "sync"))["state"]
        return self

    async def move(self) -> None:
        version, mover = self.state["_stateID"], self.state["ctx"]["currentPlayer"]
        move = {"type": ROUND[version % len(ROUND)], "args": ["q"], "playerID": mover}
        action = {"type": "MAKE_MOVE", "payload": move}
        async with asyncio.timeout(30):
            await self._emit(int(mover), "update", action, version, self.match, mover)
            for number in range(4):
                self.state = await self._hear(number, "update")
                assert self.state["_stateID"] == version + 1

    async def _emit(self, number: int, *event: Any) -> None:
        await self.seats[number].send(f"42/rounds,{json.dumps(event)}")

    async def _hear(self, number: int, name: str) -> Any:
        while True:
            text = str(await self.seats[number].recv())
            if text == "2":
                await self.seats[number].send("3")
            elif text.startswith(f'42/rounds,["{name}"'):
                return json.loads(text.partition(",")[2])[2]


@contextlib.contextmanager
def _peer(database_url: str) -> Iterator[tuple[subprocess.Popen[bytes], int]]:
    with tempfile.TemporaryDirectory() as folder:
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder]
        subprocess.run([*install, *PACKAGES], check=True)
        port = free_port()
        env = {"NODE_PATH": f"{folder}/node_modules", "NODE_ENV": "production"}
        env |= {"DATABASE_URL": database_url, "PORT": str(port)}
        script = Path(__file__).with_suffix(".cjs")
        process = subprocess.Popen(["node", script], env=os.environ | env)
        try:
            wait_until(lambda: is_listening(port))
            yield process, port
        finally:
            process.kill()
            process.wait()


async def _play_at_once(process: subprocess.Popen[bytes], tables: list[Any]) -> tuple[float, float]:
    """The server's CPU milliseconds a move, and moves a second."""

    async def play(table: Any) -> None:
        for _ in range(MOVES_EACH):
            await table.move()

    before, started = servers.cpu_ms(process), time.perf_counter()
    await asyncio.gather(*map(play, tables))
    moves, seconds = len(tables) * MOVES_EACH, time.perf_counter() - started
    spent = servers.cpu_ms(process) - before
    await leave(tables)
    return spent / moves, moves / seconds


async def compare() -> None:
    with contextlib.ExitStack() as stack:
        stack.callback((postgres := Postgres().start()).close)
        stack.callback((redis := Redis().start()).stop)
        ours = stack.enter_context(servers.site(DATABASE_URL=postgres.url, REDIS_URL=redis.url))
        peer, port = stack.enter_context(_peer(postgres.url))
        taken: dict[str, list[tuple[float, float]]] = {"pwuca": [], "boardgame.io": []}
        for _ in range(1 + TURNS):
            our_tables = await seat(ours, TABLES, OurTable)
            taken["pwuca"].append(await _play_at_once(ours.process, our_tables))
            their_tables = [await PeerTable().sit_down(port) for _ in range(TABLES)]
            taken["boardgame.io"].append(await _play_at_once(peer, their_tables))
        medians = []
        for name, turns in taken.items():
            costs, rates = zip(*turns[1:], strict=True)  # The first turn warms each up.
            medians.append(statistics.median(costs))
            spread, rate = f"{min(costs):.2f} to {max(costs):.2f}", statistics.median(rates)
            print(f"{name:13} {medians[-1]:.2f} ms ({spread}), {rate:.0f} moves a second")
        print(f"{medians[0] / medians[1]:.2f} x boardgame.io")
