"""What Word Wheel remembers of a player between games."""

from django.db import models
from django.utils import timezone

from accounts.models import User


class WheelBest(models.Model):
    """The highest total that a player has reached on a word of one topic."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    topic = models.CharField(max_length=40, help_text="Its slug in the game's menu.")
    total = models.PositiveIntegerField()

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["user", "topic"], name="one_wheel_best")]

    def __str__(self) -> str:
        return f"{self.topic}: {self.total}"


class MissedWord(models.Model):
    """A word that comes back until it is learnt."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    word = models.CharField(max_length=60)
    clue = models.TextField(blank=True, help_text="Its written clue, which outlives its list.")
    missed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "games"
        ordering = ["-missed_at", "-pk"]
        constraints = [models.UniqueConstraint(fields=["user", "word"], name="missed_once")]

    def __str__(self) -> str:
        return self.word
