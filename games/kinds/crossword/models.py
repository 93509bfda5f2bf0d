"""GCG files that were uploaded, so that their replays have an address."""

from django.db import models
from django.urls import reverse
from django.utils import timezone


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
