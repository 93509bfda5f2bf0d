from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.kinds import KINDS, stored_kind
from games.kinds.base import Kind
from games.models import Game, new_key
from lobbies.hosting import Setup


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def waiting(self) -> "ChallengeQuerySet":
        now = timezone.now()
        return self.filter(status=Challenge.Status.WAITING, expires_at__gt=now, kind_slug__in=KINDS)

    def of(self, user: User) -> "ChallengeQuerySet":
        return self.filter(models.Q(challenger=user) | models.Q(opponent=user))


class Challenge(models.Model):
    """An offer of one game. The challenger's lock covers it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        EXPIRED = "expired"

    id = models.CharField(primary_key=True, max_length=20, default=new_key)
    challenger = models.ForeignKey(User, models.CASCADE, related_name="challenges_made")
    opponent = models.ForeignKey(
        User,
        models.CASCADE,
        null=True,
        related_name="challenges_received",
        help_text="An open challenge has none until it is accepted.",
    )
    kind_slug = models.CharField(max_length=20)
    options = models.JSONField(default=dict)
    lobby_setup = models.JSONField(default=dict, help_text="The fields of a `hosting.Setup`.")

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["status", "expires_at"])]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])

    @property
    def kind(self) -> Kind:
        return stored_kind(self.kind_slug)

    @property
    def setup(self) -> Setup:
        return Setup(**self.lobby_setup)

    @property
    def all_options(self) -> dict[str, object]:
        return self.kind.default_options(False, self.setup.is_rated) | dict(self.options)

    @property
    def inbox_key(self) -> str:
        return f"challenge:{self.pk}"
