from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models import Game


class Place(models.Model):
    """Someone's place in the queue for quick play. Once matched, it leads to their game."""

    user = models.OneToOneField(User, models.CASCADE, related_name="place")
    kind = models.CharField(max_length=20)
    language = models.CharField(max_length=2, default="en")
    rating = models.IntegerField()
    joined_at = models.DateTimeField(default=timezone.now)
    asked_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, help_text="The end of the countdown.")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.user} / {self.kind}"
