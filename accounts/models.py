"""People, their API tokens, their blocks, and their inboxes."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, ClassVar
from urllib.parse import urlsplit

from django.contrib.auth import models as auth
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.faces import given_face
from pwuca_core.text import name_key
from pwuca_core.times import in_readers_zone

LISTED_FIELDS = (
    *("username", "is_guest", "guest_name", "chosen_face", "classroom"),
    *("is_active", "is_banned", "suspended_until"),
)
"""All that a long list reads of a `User`. The rest would take as long again to load."""


class _Users(models.QuerySet["User"]):
    """Keeps `name_key` in step where `User.save` is not called."""

    def bulk_create(self, objs: Iterable["User"], *args: Any, **kwargs: Any) -> list["User"]:
        users = list(objs)
        for user in users:
            user.name_key = name_key(user.username)
        return super().bulk_create(users, *args, **kwargs)

    def update(self, **fields: Any) -> int:
        if "username" in fields:
            if not isinstance(fields["username"], str):
                raise TypeError("Rename users one at a time, so that each name gets its key.")
            fields["name_key"] = name_key(fields["username"])
        return super().update(**fields)


class UserManager(auth.UserManager["User"]):
    def get_queryset(self) -> _Users:
        return _Users(self.model, using=self._db)

    def registered(self) -> models.QuerySet["User"]:
        return self.filter(is_guest=False, is_active=True)


class Classroom(models.Model):
    """A class. Its pupils are guests, who sign in with a card and go when it does."""

    name = models.CharField(_("name"), max_length=60)
    teachers: "models.ManyToManyField[User, Any]" = models.ManyToManyField(
        "accounts.User", related_name="classrooms", verbose_name=_("teachers")
    )
    may_chat = models.BooleanField(_("Pupils may chat"), default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        ordering = ["name"]
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.pk])


class User(auth.AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    name_key = models.CharField(max_length=600, editable=False, default="")
    is_guest = models.BooleanField(_("guest"), default=False)
    guest_name = models.CharField(_("guest name"), max_length=40, blank=True)
    classroom = models.ForeignKey(
        Classroom, models.PROTECT, null=True, editable=False, related_name="pupils"
    )

    is_banned = models.BooleanField(_("banned"), default=False)
    suspended_until = models.DateTimeField(_("suspended until"), null=True, blank=True)
    lockout_reason = models.CharField(max_length=500, blank=True)
    muted_until = models.DateTimeField(_("muted until"), null=True, blank=True)
    mute_reason = models.CharField(max_length=500, blank=True)

    wants_turn_emails = models.BooleanField(_("Email me too"), default=False)
    muted_kinds = models.JSONField(
        default=list, editable=False, help_text="Kinds of notice to neither push nor email."
    )
    language = models.CharField(
        max_length=10, default="en", editable=False, help_text="For emails."
    )
    chosen_face = models.CharField(max_length=4, blank=True, editable=False, default="")

    objects: ClassVar[UserManager] = UserManager()
    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            models.UniqueConstraint(
                fields=["name_key"],
                condition=models.Q(is_guest=False) & ~models.Q(name_key=""),
                name="names_look_different",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if fields is None or "username" in fields:
            # An old account whose key would clash has none, until it is renamed.
            same_name = User.objects.filter(pk=self.pk, username=self.username)
            if self.name_key or not (self.pk and same_name.exists()):
                self.name_key = name_key(self.username)
            if fields:
                kwargs["update_fields"] = [*fields, "name_key"]
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        if self.is_guest:
            return self.guest_name or gettext("Guest")
        return self.username

    @property
    def is_pupil(self) -> bool:
        return self.classroom_id is not None

    @property
    def face(self) -> str:
        return self.chosen_face or given_face(self.pk)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    @property
    def is_locked_out(self) -> bool:
        return self.is_banned or bool(
            self.suspended_until and self.suspended_until > timezone.now()
        )

    @property
    def is_muted(self) -> bool:
        return bool(self.muted_until and self.muted_until > timezone.now())


class FormerName(models.Model):
    """A name that a moderator took from an account. It still signs in, and is free for others."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    name_key = models.CharField(max_length=600, db_index=True)

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(_("What it is for"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class BarredSignOn(models.Model):
    """A single sign-on whose account was deleted while banned or suspended."""

    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(_("name"), max_length=150)
    until = models.DateTimeField(_("suspended until"), null=True)

    class Meta:
        verbose_name = _("barred sign-in")
        verbose_name_plural = _("barred sign-ins")

    def __str__(self) -> str:
        return self.name


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker} / {self.blocked}"


class NoticeQuerySet(models.QuerySet["Notice"]):
    def banners(self) -> "NoticeQuerySet":
        return self.filter(kind=Notice.Kind.NOTICE)

    def waiting(self) -> "NoticeQuerySet":
        """Those that stand for a game that waits for its player."""
        return self.filter(kind__in=Notice.WAITING)

    def listed(self) -> "NoticeQuerySet":
        own = [field.name for field in Notice._meta.fields]
        found = self.exclude(kind=Notice.Kind.TEST).select_related("sender").order_by("-pk")
        return found.only(*own, *(f"sender__{name}" for name in LISTED_FIELDS))


class Notice(models.Model):
    """An item in someone's inbox. Those of the kind `notice` are banners too, until dismissed."""

    class Kind(models.TextChoices):
        TURN = "turn"
        DEADLINE = "deadline"
        CHALLENGE = "challenge"
        INVITATION = "invitation"
        FRIEND = "friend"
        RESULT = "result"
        MATCH = "match"
        EVENT = "event"
        NOTICE = "notice"
        TEST = "test"

    WAITING = (Kind.TURN, Kind.DEADLINE)

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.NOTICE)
    sender = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    message = models.CharField(max_length=200, help_text="Untranslated, with %(name)s places.")
    params = models.JSONField(default=dict)
    link = models.TextField(blank=True, default="", help_text="A path on this site.")
    key = models.CharField(max_length=100, blank=True, default="", db_index=True)
    is_urgent = models.BooleanField(default=False, help_text="Of no use after some minutes.")
    is_read = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        params = ({"name": self.sender.name} if self.sender else {}) | self.params
        if "time" in params:
            params["time"] = in_readers_zone(datetime.fromisoformat(params["time"]))
        if params.get("game"):
            params["game"] = gettext(params["game"])
            params.setdefault("title", params["game"])
        return str(gettext(self.message) % params)

    @property
    def detail(self) -> str:
        """Who it is about, unless the text says so."""
        return self.sender.name if self.sender and "%(name)s" not in self.message else ""

    def as_json(self) -> dict[str, Any]:
        return {"id": self.pk, "text": str(self), "link": self.link}

    def as_item(self) -> dict[str, Any]:
        return self.as_json() | {
            "kind": self.kind,
            "detail": self.detail,
            "read": self.is_read,
            "time": self.created_at.timestamp(),
        }


class PushKey(models.Model):
    """One row: the key that signs this site's pushes. Every subscription is bound to it."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "VAPID"


class PushSubscription(models.Model):
    """A browser that takes pushes, for as long as the sign-in or token that added it lasts."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=10)
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")
    session_key = models.CharField(max_length=40, blank=True)
    session_hash = models.CharField(max_length=64, blank=True, help_text="Of the password.")
    renewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return urlsplit(self.endpoint).netloc


class Delivery(models.Model):
    """A notice that has yet to be pushed to one browser, or, with none, to be emailed."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    subscription = models.ForeignKey(PushSubscription, models.CASCADE, null=True, related_name="+")
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.notice_id} to {self.subscription or 'email'}"


class SentForm(models.Model):
    """A form that has come in: see `accounts.sent_forms`. Nothing here says whose it is."""

    key = models.CharField(primary_key=True, max_length=64)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty until there is one.")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
