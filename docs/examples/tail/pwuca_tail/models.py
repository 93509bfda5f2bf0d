from django.db import models

from accounts.models import User


class SaidWord(models.Model):
    """A word that a player has scored with."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    word = models.CharField(max_length=30)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "word"], name="tail_said_once")]

    def __str__(self) -> str:
        return self.word
