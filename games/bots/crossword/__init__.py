"""Crossword Builder's computer players, review and puzzles."""

from pathlib import Path

from games.bots.contract import Turn
from games.bots.crossword import levels, puzzles, reviewing
from games.bots.crossword.vocabulary import Vocabulary
from games.rules.contract import Json
from games.rules.crossword.board import Equipment


def choose(turn: Turn) -> Json:
    """`knowledge` is a `Vocabulary`."""
    vocabulary = Vocabulary.model_validate(turn.knowledge)
    return levels.action(turn.view, turn.level, vocabulary, turn.seed, turn.folder)


def review(record: Json, folder: Path) -> Json:
    """`record` is a `PastGame`."""
    return reviewing.review(reviewing.PastGame.model_validate(record), folder)


def puzzle(equipment: Json, vocabulary: Json, seed: str, folder: Path) -> Json | None:
    """A position with one clear answer, if the search finds one."""
    return puzzles.find(
        Equipment.model_validate(equipment), Vocabulary.model_validate(vocabulary), seed, folder
    )
