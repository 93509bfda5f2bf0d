"""A race of 40: all answer within a second, and how long it is until all have the result."""

import asyncio
import random
import statistics
import time

from benchmarks.crowd.connection import Connection, Json
from benchmarks.crowd.people import sign_up
from benchmarks.speed.servers import cpu_ms, site
from tests.support.server import Server

SEATS = 40
WORDS = 20
LISTS = {"wheel": 2000, "fiveletters": 200}
_GAME = """
from dictionary.lexicon import five_letters
from games.kinds import KINDS
from tests.support.factories import User, make_game, make_list
ids, slug, size = %r
users = [User.objects.get(pk=pk) for pk in ids]
words = [*five_letters.guesses("en")][:size]
word_list = make_list(users[0], "word,clue\\n" + "\\n".join(f"{w},A clue for it." for w in words))
options = KINDS[slug].list_options(word_list.key) | {"words": size}
result = make_game(users, slug, options, turn_seconds=600).pk
"""


async def answer(player: Connection, after: float, action: Json) -> float:
    """When it was sent."""
    await asyncio.sleep(after)
    sent = time.perf_counter()
    reply = await player.act(action)
    assert reply["type"] == "ack", reply
    return sent


async def race(server: Server, slug: str, spread: float) -> None:
    people = sign_up(server, SEATS)
    game = server.run(_GAME % (([each.id for each in people], slug, LISTS[slug]),))
    players = [Connection(server.url, game, person) for person in people]
    await asyncio.gather(*(player.reached(0) for player in players))
    assert server.process
    waits, cpu, rng, version = [], 0.0, random.Random(1), 0
    for number in range(WORDS):
        if slug == "wheel" or number:
            reply = await players[0].act({"type": "spin" if slug == "wheel" else "next"})
            version = reply["version"]
            await asyncio.gather(*(player.reached(version) for player in players))
        state = server.state(game)
        if slug == "wheel":
            words = [state["round"]["card"]["word"], "no idea"]
            actions = [{"type": "answer", "word": rng.choice(words)} for _player in players]
        else:
            actions = [{"type": "guess", "word": state["material"]["answer"]}] * SEATS
        before = cpu_ms(server.process)
        sending = (
            answer(player, rng.uniform(0, spread), action)
            for player, action in zip(players, actions, strict=True)
        )
        last_sent = max(await asyncio.gather(*sending))
        await asyncio.gather(*(player.reached(version + SEATS) for player in players))
        waits.append(time.perf_counter() - last_sent)
        cpu += cpu_ms(server.process) - before
    await asyncio.gather(*(player.close() for player in players))
    print(
        f"{slug}, answers over {spread} s: all have the result {statistics.median(waits):.2f} s "
        f"after the last (most {max(waits):.2f}); {cpu / WORDS / SEATS:.1f} ms of CPU a move"
    )


def main() -> None:
    with site() as server:
        for slug in LISTS:
            for spread in (1, 0):
                asyncio.run(race(server, slug, spread))


if __name__ == "__main__":
    main()
