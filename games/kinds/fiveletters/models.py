from django.db import models

from accounts.models import User
from games.models import Game


class DailyWord(models.Model):
    """Drawn when the first player asks for it. It stays out of the admin, like any secret."""

    language = models.CharField(max_length=2)
    day = models.DateField()
    answer = models.CharField(max_length=5)
    spelling = models.CharField(max_length=5)

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["language", "day"], name="one_word_a_day")]

    def __str__(self) -> str:
        return f"{self.language} {self.day}"


class WordAttempt(models.Model):
    """How one person did at one word. A daily word has its row from the start of the game."""

    user = models.ForeignKey(User, models.CASCADE, related_name="word_attempts", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="word_attempts")
    daily = models.ForeignKey(DailyWord, models.CASCADE, null=True, related_name="attempts")
    is_finished = models.BooleanField(default=False)
    solved_in = models.PositiveSmallIntegerField(null=True)

    class Meta:
        app_label = "games"
        constraints = [
            models.UniqueConstraint(fields=["user", "daily"], name="one_attempt_a_daily_word")
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.game_id}"
