"""PWUCA's solver, computer players, review and daily puzzle."""

from games.bots.pwuca.players import choose
from games.bots.pwuca.puzzles import puzzle_of
from games.bots.pwuca.reviewing import review

__all__ = ["choose", "puzzle_of", "review"]
