"""A table that plays on throughout, in a process of its own so that the load does not slow it."""

import multiprocessing
import random
import threading
import time
from types import SimpleNamespace
from typing import Any

import psutil

from benchmarks.crowd.choices import pwuca
from tests.support.clients import Client, start_game, submission
from tests.support.server import Server

_BETWEEN_MOVES = 0.05


class Bystander:
    def __init__(self, server: Server) -> None:
        context = multiprocessing.get_context("spawn")
        # The slowest move, the moves made, and the most memory of the server and of its workers.
        self._seen = context.Array("d", 4)
        tokens = [Client(server).token for _ in range(2)]
        args = (server.url, tokens, server.process.pid, self._seen)
        self._process = context.Process(target=_play, args=args, daemon=True)
        self._process.start()

    def take(self) -> list[float]:
        """Those four since the last call, once the move under way has ended."""
        moves = self._seen[1]
        while self._seen[1] < moves + 2:
            assert self._process.is_alive(), "The bystander's table broke down."
            time.sleep(0.05)
        with self._seen.get_lock():
            seen, self._seen[:] = self._seen[:], [0] * 4
        return seen

    def close(self) -> None:
        self._process.kill()


def _play(url: str, tokens: list[str], server_pid: int, seen: Any) -> None:
    threading.Thread(target=_watch_memory, args=(server_pid, seen), daemon=True).start()
    rng = random.Random(1)
    clients = [Client.with_token(SimpleNamespace(url=url), token) for token in tokens]
    while True:
        path = f"/ws/games/{start_game(clients)}"
        with clients[0].socket(path) as first, clients[1].socket(path) as second:
            sockets = [first, second]
            now, _ = (socket.next("snapshot") for socket in sockets)
            while now["status"] == "playing":
                time.sleep(_BETWEEN_MOVES)
                mover, start = sockets[now["waiting_on"][0]], time.perf_counter()
                mover.send(submission(now["version"], **pwuca(now["view"], rng, round_letters=90)))
                version = mover.next("ack", seconds=120)["version"]
                now, _ = (socket.next("snapshot", version=version) for socket in sockets)
                with seen.get_lock():
                    seen[0] = max(seen[0], time.perf_counter() - start)
                    seen[1] += 1


def _watch_memory(server_pid: int, seen: Any) -> None:
    server = psutil.Process(server_pid)
    while True:
        try:
            workers = sum(child.memory_info().rss for child in server.children())
        except psutil.NoSuchProcess:
            continue
        with seen.get_lock():
            seen[2], seen[3] = max(seen[2], server.memory_info().rss), max(seen[3], workers)
        time.sleep(0.05)
