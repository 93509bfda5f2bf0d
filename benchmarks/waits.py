"""The two waits with a promised limit. Usage: python -m benchmarks.waits

A move while the dictionary API is silent, and a ban on its way to an open socket.
"""

import tempfile
import time

from tests.support.clients import Client, start_game
from tests.support.server import Server
from tests.support.stand_in import NOT_FOUND, StandIn, reply

RUNS = 4


def silent_defence(server: Server, word: str) -> float:
    clients = [Client(server), Client(server)]
    game = start_game(clients)
    first, second = (clients[seat] for seat in clients[0].get(f"/games/{game}")["view"]["order"])
    first.act(game, "letter", letter="q")
    second.act(game, "challenge")
    start = time.perf_counter()
    first.act(game, "defend", word=word)
    return time.perf_counter() - start


def ban(server: Server) -> float:
    moderator, troll = Client(server, is_staff=True, is_superuser=True), Client(server)
    with troll.socket(f"/ws/games/{start_game([troll, Client(server)])}") as socket:
        socket.next("snapshot")
        start = time.perf_counter()
        moderator.submit(f"/admin/accounts/user/{troll.id}/act/", do="ban", reason="Measuring")
        socket.next("closed")
        return time.perf_counter() - start


def main() -> None:
    api = StandIn()
    api.otherwise = api.held(reply(404, NOT_FOUND))
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, PWUCA_DICTIONARY_URL=api.url).start()
        try:
            slowest = max(silent_defence(server, "qqqq" + "x" * run) for run in range(RUNS))
            print(f"a move with the API silent: at most {slowest:.2f} s")
            print(f"a ban closing a socket: at most {max(ban(server) for _ in range(RUNS)):.2f} s")
        finally:
            server.close()
            api.close()


if __name__ == "__main__":
    main()
