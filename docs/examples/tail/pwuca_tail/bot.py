"""Runs in a worker process, with no Django."""

import random

from dictionary.lexicon import english
from games.bots.contract import Turn
from games.rules.contract import Json


def choose(turn: Turn) -> Json:
    denied = set(turn.knowledge["denied"])
    words = sorted(
        word
        for word in english.words_up_to(50)
        if word.startswith(turn.view["letter"]) and len(word) > 1
        if word not in denied and not english.is_offensive(word)
    )
    random.Random(turn.seed).shuffle(words)
    length = 2 + 2 * turn.level
    return {"type": "say", "word": min(words, key=lambda word: abs(len(word) - length))}
