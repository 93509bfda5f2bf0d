from django.db import models
from django.utils import timezone


class Process(models.Model):
    """A running `pwuca serve`, so that the next one can tell whether the two fit together."""

    name = models.CharField(primary_key=True, max_length=400)
    redis_prefix = models.CharField(max_length=200, blank=True, help_text="Empty without Redis.")
    key_digest = models.CharField(max_length=64)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
