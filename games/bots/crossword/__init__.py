"""Crossword Builder's computer players and review."""

from pathlib import Path

from games.bots.contract import Turn
from games.bots.crossword import levels, reviewing
from games.bots.crossword.vocabulary import Vocabulary
from games.rules.contract import Json


def choose(turn: Turn) -> Json:
    """`knowledge` is a `Vocabulary`."""
    vocabulary = Vocabulary.model_validate(turn.knowledge)
    return levels.action(turn.view, turn.level, vocabulary, turn.seed, turn.folder)


def review(record: Json, folder: Path) -> Json:
    """`record` is a `PastGame`."""
    return reviewing.review(reviewing.PastGame.model_validate(record), folder)
