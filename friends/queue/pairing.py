"""Who would play whom, of those who wait. Pure."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

NEAR = 200
"""Rating points. A wider gap is accepted only to make up the fewest that a game needs."""
WIDER_EACH_SECOND = 50


class Waiter(NamedTuple):
    user_id: int
    rating: int
    seconds: float


def tables(
    waiters: Sequence[Waiter], fewest: int, most: int, blocks: Collection[tuple[int, int]]
) -> Iterator[list[int]]:
    """The users at each table. Whoever has waited longest is given the nearest ratings first."""
    free = sorted(waiters, key=lambda each: -each.seconds)
    apart = {*blocks, *((other, one) for one, other in blocks)}
    while free:
        first = free.pop(0)
        table = [first.user_id]
        for gap, _order, user_id in sorted(
            (abs(each.rating - first.rating), order, each.user_id)
            for order, each in enumerate(free)
        ):
            widening = WIDER_EACH_SECOND * first.seconds if len(table) < fewest else 0
            if len(table) == most or gap > NEAR + widening:
                break
            if not any((user_id, seated) in apart for seated in table):
                table.append(user_id)
        if len(table) >= fewest:
            free = [each for each in free if each.user_id not in table]
            yield table
