"""PWUCA's solver, computer players, advice, review and puzzles."""

from games.bots.pwuca.advice import hint, turning_point
from games.bots.pwuca.players import choose
from games.bots.pwuca.puzzles import puzzle_of
from games.bots.pwuca.rated_puzzles import next_puzzle
from games.bots.pwuca.reviewing import review

__all__ = ["choose", "hint", "next_puzzle", "puzzle_of", "review", "turning_point"]
