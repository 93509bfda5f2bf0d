"""What each person's games add up to. `games.archive.totals` keeps these rows."""

from django.db import models

from accounts.models import User


class Totals(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    by_kind = models.JSONField(default=dict, help_text="The fields of a `counting.Tally` for each.")
    last_ended_at = models.DateTimeField(null=True, help_text="Of the games that are counted.")
    is_stale = models.BooleanField(default=True, help_text="With the user's rivalries.")
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["user"], name="stale_totals", condition=models.Q(is_stale=True))
        ]

    def __str__(self) -> str:
        return str(self.user)


class Rivalry(models.Model):
    """How often `user` has finished ahead of `rival`, and so on. Each of the two has a row."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    rival = models.ForeignKey(User, models.CASCADE, related_name="+")
    games = models.PositiveIntegerField()
    ahead = models.PositiveIntegerField()
    behind = models.PositiveIntegerField()
    latest = models.DateTimeField(help_text="When their latest game began.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "rival"], name="one_rivalry")]
        indexes = [models.Index(fields=["user", "-games", "rival"], name="most_met")]

    def __str__(self) -> str:
        return f"{self.user} / {self.rival}"
