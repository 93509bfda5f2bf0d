"""Finding the lines of a long text that hold a fragment, without reading all of it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, pairwise

_BLOCK_LENGTH = 2000


class LineSearch:
    """Cuts the text into blocks, and reads only those with every pair of the fragment's letters.

    A pair's blocks are found when it is first asked for, so no table waits for a whole index.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        starts = [text.rfind("\n", 0, at) + 1 for at in range(0, len(text), _BLOCK_LENGTH)]
        self._blocks = list(pairwise([*starts, len(text)]))
        self._blocks_with = lru_cache(maxsize=1024)(self._find_blocks_with)

    def lines_holding(self, fragment: str, first: int = 0) -> Iterator[str]:
        """In order, from the line that starts at `first`. Every line ends with a newline."""
        text, likely = self._text, self._blocks_with("")
        for letters in pairwise(fragment):
            if not (likely := likely & self._blocks_with("".join(letters))):
                return
        for start, stop in compress(self._blocks, likely.to_bytes(len(self._blocks))):
            while 0 <= (found := text.find(fragment, max(start, first), stop)) < stop:
                start = text.index("\n", found) + 1
                yield line_at(text, found)

    def _find_blocks_with(self, pair: str) -> int:
        """A byte for each block, all in one number, so that `&` compares them at once."""
        return int.from_bytes(self._text.find(pair, *block) >= 0 for block in self._blocks)


def line_at(text: str, at: int) -> str:
    return text[text.rfind("\n", 0, at) + 1 : text.index("\n", at)]
