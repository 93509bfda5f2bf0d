"""The colours of many guesses against many answers at once, each row of five as one byte."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dictionary.lexicon.five_letters import LENGTH

Bytes = NDArray[np.uint8]
Indices = NDArray[np.intp]

# A pattern has one digit in base 3 for each tile, the first tile lowest.
INCORRECT, MISPLACED, CORRECT = range(3)
PATTERNS = 3**LENGTH
SOLVED = PATTERNS - 1

_ANSWERS_AT_ONCE = 32


def letters_of(words: Sequence[str]) -> NDArray[np.uint32]:
    """Code points, by place and then by word."""
    points = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
    return np.ascontiguousarray(points.reshape(-1, LENGTH).T)


def pattern_table(answers: Sequence[str], guesses: Sequence[str]) -> Bytes:
    """The colours of every guess, with a row for each answer and a column for each guess."""
    alphabet, numbered = np.unique(letters_of([*answers, *guesses]), return_inverse=True)
    letters = numbered.reshape(LENGTH, -1).astype(np.min_scalar_type(len(alphabet)))
    hidden, given = letters[:, : len(answers), None], letters[:, len(answers) :]
    table = np.zeros((len(answers), len(guesses)), np.uint8)
    for start in range(0, len(answers), _ANSWERS_AT_ONCE):
        rows = slice(start, start + _ANSWERS_AT_ONCE)
        is_open = [hidden[place, rows] != given[place] for place in range(LENGTH)]
        for place, letter in enumerate(given):
            # The answer's copies of this letter that no green or earlier tile has used.
            spare = np.zeros(is_open[place].shape, np.int8)
            for other in range(LENGTH):
                spare += is_open[other] & (hidden[other, rows] == letter)
                if other < place:
                    spare -= is_open[other] & (given[other] == letter)
            is_green, is_yellow = ~is_open[place], is_open[place] & (spare > 0)
            digit = is_green.view(np.uint8) * CORRECT + is_yellow.view(np.uint8) * MISPLACED
            table[rows] += digit * 3**place
    return table


def keeps_hints(letters: NDArray[np.uint32], guess: str, pattern: int) -> NDArray[np.bool_]:
    """Which of the words in `letters` hard mode allows once `guess` has shown `pattern`."""
    digits = [pattern // 3**place % 3 for place in range(LENGTH)]
    found = [ord(letter) for letter, digit in zip(guess, digits, strict=True) if digit != INCORRECT]
    keeps = np.ones(letters.shape[1], np.bool_)
    for place, digit in enumerate(digits):
        if digit == CORRECT:
            keeps &= letters[place] == ord(guess[place])
    for letter in set(found):
        keeps &= (letters == letter).sum(axis=0, dtype=np.uint8) >= found.count(letter)
    return keeps
