"""Word Wheel: guess the word from its definition."""

from games.rules.wheel.rules import Wheel

__all__ = ["Wheel"]
