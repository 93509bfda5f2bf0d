"""Crossword Builder: lay tiles to make words that cross."""

from games.rules.crossword.rules import Crossword

__all__ = ["Crossword"]
