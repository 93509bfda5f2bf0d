"""How people have done at PWUCA's puzzles."""

from django.db import models

from accounts.models import User
from games.models import Game

FIRST_RATING = 1200


class PuzzleTry(models.Model):
    """One game of a daily puzzle, or the first game of a rated one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_tries")
    game = models.OneToOneField(Game, models.CASCADE, related_name="puzzle_try")
    language = models.CharField(max_length=2, default="en")
    fragment = models.CharField(max_length=20)
    day = models.DateField(null=True, help_text="Only a daily has one.")
    difficulty = models.SmallIntegerField(null=True, help_text="Only a rated puzzle has one.")
    is_solved = models.BooleanField(null=True, help_text="Null until the game ends.")
    rating_change = models.SmallIntegerField(default=0)

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return f"{self.user} at {self.game_id}"
