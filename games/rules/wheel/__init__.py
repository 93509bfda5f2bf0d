"""Word Wheel: guess the word from its definition."""

from games.rules.wheel.classroom import WheelV3
from games.rules.wheel.rules import Wheel, WheelV2

__all__ = ["Wheel", "WheelV2", "WheelV3"]
