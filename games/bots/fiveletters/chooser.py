"""Choosing a guess: a few promising ones are played out against every answer that is left.

The guess with the most entropy is always among them, at every depth, so the result is never worse
than choosing by entropy.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.bots.fiveletters.patterns import (
    SOLVED,
    Bytes,
    Indices,
    keeps_hints,
    letters_of,
    pattern_table,
)
from games.bots.fiveletters.ranking import shortlist

WIDTH = 8
EFFORT = 1_000_000_000
"""Patterns that one chooser looks at before it settles for entropy alone. It bounds the time."""
_OVERHEAD = 40_000
"""What a position costs besides its patterns, in the same unit."""

_Key = tuple[bytes, int | None, bytes]


class Cost(NamedTuple):
    """Summed over the answers that are left. Fewer misses matter more than fewer guesses."""

    misses: int
    guesses: int


class Choice(NamedTuple):
    word: str
    cost: Cost


@dataclass(frozen=True, eq=False)
class Position:
    left: Indices
    """The answers that fit the colours so far."""
    tries: int | None
    """How many remain. None when there is no limit, or it has been passed."""
    allowed: Indices | None
    """In hard mode, the guesses that keep to the hints."""

    def key(self) -> _Key:
        allowed = b"" if self.allowed is None else self.allowed.tobytes()
        return self.left.tobytes(), self.tries, allowed


class Chooser:
    """Of equally good guesses it prefers one that may win, then an answer, then the earlier."""

    def __init__(
        self,
        answers: Iterable[str],
        guesses: Iterable[str],
        *,
        width: int = WIDTH,
        effort: int = EFFORT,
    ) -> None:
        self.answers = sorted(set(answers))
        # An answer has the same number in both lists.
        self.guesses = list(dict.fromkeys([*self.answers, *guesses]))
        self._numbers = {word: number for number, word in enumerate(self.guesses)}
        self._letters = letters_of(self.guesses)
        self._table = pattern_table(self.answers, self.guesses)
        self._width, self._effort = width, effort
        self._chosen: dict[_Key, Choice] = {}

    def start(self, *, tries: int | None = None, hard_mode: bool = False) -> Position:
        allowed = np.arange(len(self.guesses)) if hard_mode else None
        return Position(np.arange(len(self.answers)), tries, allowed)

    def words_left(self, position: Position) -> list[str]:
        return [self.answers[number] for number in position.left]

    def after(self, position: Position, word: str, answer: str) -> Position:
        """What is known once `word`, which may be in neither list, has been marked."""
        patterns = self._patterns(word)
        pattern = int(patterns[self._numbers[answer]])
        left = position.left[patterns[position.left] == pattern]
        return self._next(position, word, pattern, left)

    def choose(self, position: Position) -> Choice:
        count, tries = len(position.left), position.tries
        if count <= 2:
            return Choice(self.answers[position.left[0]], _least_cost(count, tries))
        key = position.key()
        if key not in self._chosen:
            self._chosen[key] = self._search(position)
        return self._chosen[key]

    def remember(self, position: Position, choice: Choice) -> None:
        """Take over what an earlier chooser found on the same lists."""
        self._chosen[position.key()] = choice

    def cost(self, position: Position, word: str, ceiling: Cost | None = None) -> Cost:
        """Of playing `word` and then as the chooser would.

        It stops early, with a lower bound, once that is worse than `ceiling`.
        """
        groups = list(self._groups(position, word))
        tries = _one_fewer(position.tries)
        floors = [_least_cost(len(left), tries) for _, left in groups]
        count = len(position.left)
        misses = (count if position.tries == 0 else 0) + sum(floor.misses for floor in floors)
        guesses = count + sum(floor.guesses for floor in floors)
        for (pattern, left), floor in zip(groups, floors, strict=True):
            if ceiling is not None and (misses, guesses) > ceiling:
                break
            if len(left) > 2:
                actual = self.choose(self._next(position, word, pattern, left)).cost
                misses += actual.misses - floor.misses
                guesses += actual.guesses - floor.guesses
        return Cost(misses, guesses)

    def play(self, position: Position, answer: str) -> list[str]:
        """The chooser's guesses, up to the answer, however many tries that takes."""
        words = [self.choose(position).word]
        while words[-1] != answer:
            position = self.after(position, words[-1], answer)
            words.append(self.choose(position).word)
        return words

    def play_all(self, position: Position) -> Counter[int]:
        """How many answers take each number of guesses."""
        word = self.choose(position).word
        counts = Counter({1: 1} if self._numbers[word] in position.left else {})
        for pattern, left in self._groups(position, word):
            later = self.play_all(self._next(position, word, pattern, left))
            counts.update({number + 1: count for number, count in later.items()})
        return counts

    def _search(self, position: Position) -> Choice:
        first, *others = self._worth_trying(position)
        best = Choice(first, self.cost(position, first))

        def order(choice: Choice) -> tuple[Cost, bool, int]:
            number = self._numbers[choice.word]
            return choice.cost, number not in position.left, number

        for word in others:
            if self._effort <= 0:
                break
            cost = self.cost(position, word, ceiling=best.cost)
            if cost <= best.cost:
                best = min(best, Choice(word, cost), key=order)
        return best

    def _worth_trying(self, position: Position) -> list[str]:
        left = position.left
        rows = self._table if len(left) == len(self.answers) else self._table[left]
        if len(left) <= SOLVED:
            # A possible answer that tells all the others apart cannot be beaten.
            own = np.sort(rows[:, left], axis=0)
            if len(perfect := left[(own[1:] != own[:-1]).all(axis=0)]):
                return [self.answers[perfect[0]]]
        # Only a possible answer is any use on the last try.
        columns = left if position.tries == 1 else position.allowed
        rows = rows if columns is None else rows[:, columns]
        self._effort -= rows.size + _OVERHEAD
        picks = shortlist(rows, self._width)
        return [self.guesses[pick if columns is None else columns[pick]] for pick in picks]

    def _patterns(self, word: str) -> Bytes:
        if word in self._numbers:
            return self._table[:, self._numbers[word]]
        return pattern_table(self.answers, [word])[:, 0]

    def _groups(self, position: Position, word: str) -> Iterator[tuple[int, Indices]]:
        """The answers that `word` does not solve, by its colours, the largest group first."""
        groups: dict[int, list[int]] = {}
        patterns = self._patterns(word)[position.left]
        for pattern, number in zip(patterns.tolist(), position.left.tolist(), strict=True):
            groups.setdefault(pattern, []).append(number)
        groups.pop(SOLVED, None)
        for pattern in sorted(groups, key=lambda each: -len(groups[each])):
            yield pattern, np.array(groups[pattern], np.intp)

    def _next(self, position: Position, word: str, pattern: int, left: Indices) -> Position:
        allowed = position.allowed
        if allowed is not None:
            allowed = allowed[keeps_hints(self._letters[:, allowed], word, pattern)]
        return Position(left, _one_fewer(position.tries), allowed)


def _one_fewer(tries: int | None) -> int | None:
    return tries - 1 if tries else None


def _least_cost(count: int, tries: int | None) -> Cost:
    """One answer is guessed at once and the others next. For one or two answers, this is exact."""
    misses = count if tries == 0 else count - 1 if tries == 1 else 0
    return Cost(misses, 2 * count - 1)
