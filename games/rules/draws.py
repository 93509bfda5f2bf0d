"""Random draws that are unpredictable without the seed, and the same on every Python."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Draws:
    """A keyed hash of a counter.

    To draw in mid-game, keep `seed` in the state and name a `stream` not used before.
    """

    def __init__(self, seed: str, stream: str = "") -> None:
        self.seed = seed
        self._key = hashlib.blake2b(seed.encode(), digest_size=32).digest()
        self._stream = stream
        self._count = 0

    def below(self, limit: int) -> int:
        message = f"{self._stream}:{self._count}".encode()
        self._count += 1
        # With 128 bits, the remainder's bias is too small to matter.
        digest = hashlib.blake2b(message, key=self._key, digest_size=16).digest()
        return int.from_bytes(digest, "big") % limit

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
