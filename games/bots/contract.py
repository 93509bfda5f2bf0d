"""What a game's bot package is given. It offers `choose`, `review` or both."""

from dataclasses import dataclass
from pathlib import Path

from games.rules.contract import Json

LEVELS = (1, 2, 3)
"""Easy, Medium and Hard."""
LAST_LEVEL = 5
"""A game may put two more between Easy and Medium."""


@dataclass(frozen=True)
class Turn:
    """For `choose(turn)`, which gives an action as JSON, or None to do nothing."""

    seat: int
    level: int
    view: Json
    """What a person in that seat would be sent."""
    knowledge: Json
    """What any player could look up, such as moderators' rulings."""
    seed: str
    folder: Path
    """For tables that are made once and shared between processes."""
    rules_version: int = 1
    """A review's record has this too."""
