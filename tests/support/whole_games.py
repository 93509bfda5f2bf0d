"""Playing any game on through the API, with whoever is waited for."""

import random

from benchmarks.crowd.choices import choose
from tests.support.clients import submission

TABLES = {  # Players, and options for a short game.
    "pwuca": (2, {"penalty_letters": 2}),
    "fiveletters": (2, {}),
    "wheel": (2, {}),
    "codewords": (4, {}),
    "crossword": (2, {"dictionary": "permissive"}),
}


def play_on(clients, game, moves=500):
    """`clients` are in seat order. Gives the last snapshot."""
    rng, path = random.Random(1), f"/games/{game}"
    seen = clients[0].get(path)
    while moves and seen["status"] == "playing":
        mover = clients[seat := seen["waiting_on"][0]]
        seen = seen if seen["seat"] == seat else mover.get(path)
        seen = mover.post(f"{path}/actions", submission(seen["version"], **choose(seen, rng)))
        moves -= 1
    return seen
