"""Uploaded GCG files, puzzles, and how people have done at those."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User


class UploadedRecord(models.Model):
    """An uploaded GCG file. Nothing says who sent it."""

    key = models.CharField(primary_key=True, max_length=32)
    uploaded_at = models.DateTimeField(default=timezone.now, db_index=True)
    size = models.PositiveIntegerField(help_text="The bytes that it counts for.")
    title = models.CharField(max_length=200)
    word_list = models.CharField(max_length=20, help_text="The one that its review uses.")
    review = models.JSONField(null=True)
    data = models.BinaryField()

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("crossword-record", args=[self.key])


class BestPlayPuzzle(models.Model):
    """Kept from when it is first asked for, so that everyone gets the same."""

    language = models.CharField(max_length=8)
    day = models.DateField(null=True, help_text="Only a daily has one.")
    number = models.PositiveIntegerField(null=True, help_text="Its place in the practice series.")
    data = models.JSONField(help_text="The equipment, the position and its best plays.")

    class Meta:
        app_label = "games"
        constraints = [
            models.UniqueConstraint(fields=["day", "language"], name="one_best_play_a_day"),
            models.UniqueConstraint(fields=["number", "language"], name="one_best_play_a_number"),
        ]

    def __str__(self) -> str:
        return f"{self.language} {self.day or self.number}"

    def get_absolute_url(self) -> str:
        return reverse("crossword-puzzle", args=[self.pk])


class BestPlayTry(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="best_play_tries")
    puzzle = models.ForeignKey(BestPlayPuzzle, models.CASCADE, related_name="tries")
    plays = models.JSONField(default=list, help_text="Each as a review tells a play.")
    is_solved = models.BooleanField(null=True, help_text="Null until it has ended.")

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_best_play_try")]

    def __str__(self) -> str:
        return f"{self.user} at {self.puzzle}"
