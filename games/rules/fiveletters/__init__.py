"""Five Letters: guess the hidden word, alone or in a race."""

from games.rules.fiveletters.rules import FiveLetters

__all__ = ["FiveLetters"]
