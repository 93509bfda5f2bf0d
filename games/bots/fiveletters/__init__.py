"""Five Letters has no computer player. Its guess chooser serves the review and the solver."""

from games.bots.fiveletters.reviewing import review

__all__ = ["review"]
