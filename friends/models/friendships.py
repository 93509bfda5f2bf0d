from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class FriendLinkQuerySet(models.QuerySet["FriendLink"]):
    def between(self, one: User, other: User) -> "FriendLinkQuerySet":
        return self.filter(models.Q(user=one, other=other) | models.Q(user=other, other=one))

    def mutual(self) -> "FriendLinkQuerySet":
        return self.filter(other__friend_links__other=models.F("user"))


class FriendLink(models.Model):
    """`user` wants `other` as a friend. One link is a request, and one each way is a friendship."""

    user = models.ForeignKey(User, models.CASCADE, related_name="friend_links", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="friend_links_in")
    created_at = models.DateTimeField(default=timezone.now)

    objects = FriendLinkQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="one_friend_link")]

    def __str__(self) -> str:
        return f"{self.user} / {self.other}"


class Privacy(models.Model):
    """Only someone who has changed a choice has a row."""

    class Challengers(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        FRIENDS = "friends", _("Only friends")
        NOBODY = "nobody", _("Nobody")

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="privacy")
    challengers = models.CharField(
        _("Who may challenge me"), max_length=10, choices=Challengers, default=Challengers.ANYONE
    )
    shows_online = models.BooleanField(_("Show my friends when I am online"), default=True)

    def __str__(self) -> str:
        return str(self.user)

    @classmethod
    def of(cls, user: User) -> "Privacy":
        return cls.objects.filter(user=user).first() or cls(user_id=user.pk)
