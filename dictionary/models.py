"""Cached look-ups, offline definitions, rulings, appeals and word lists."""

import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User

HIT_LIFETIME = timedelta(days=180)
MISS_LIFETIME = timedelta(days=3)


class Lookup(models.Model):
    """An answer of the Free Dictionary API. A failure is never stored."""

    word = models.CharField(_("word"), max_length=60, unique=True)
    found = models.BooleanField(_("found"))
    body = models.TextField(_("answer"))
    entry = models.JSONField(_("entry"), default=dict)
    fetched_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("cached look-up")
        verbose_name_plural = _("cached look-ups")

    def __str__(self) -> str:
        return self.word

    @property
    def is_fresh(self) -> bool:
        return timezone.now() - self.fetched_at < (HIT_LIFETIME if self.found else MISS_LIFETIME)


class ApiState(models.Model):
    """One row: how the API has been doing. Locking it makes processes take turns at the budget."""

    failures = models.PositiveIntegerField(default=0)
    quiet_until = models.DateTimeField(null=True)
    last_success_at = models.DateTimeField(null=True)
    last_failure = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return "Free Dictionary API"


class ApiCall(models.Model):
    """A recent request. It counts against the budget, and while open it claims its word."""

    word = models.CharField(max_length=60)
    started_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.word


class OfflineEntry(models.Model):
    """What WordNet says of a word. An inflected form only names its lemmas."""

    word = models.CharField(max_length=60, primary_key=True)
    senses = models.JSONField(default=list)
    lemmas = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.word


class Ruling(models.Model):
    """A moderator's decision on a word. It overrides every list, for later moves only."""

    word = models.CharField(_("word"), max_length=60, unique=True)
    is_allowed = models.BooleanField(_("counts as a word"))
    decided_by = models.ForeignKey(
        User, models.SET_NULL, null=True, editable=False, verbose_name=_("moderator")
    )
    decided_at = models.DateTimeField(_("time"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")

    def __str__(self) -> str:
        return self.word


class Appeal(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        ALLOWED = "allowed", _("Word allowed")
        DENIED = "denied", _("Word denied")
        DISMISSED = "dismissed", _("Left as it was")

    word = models.CharField(_("word"), max_length=60, db_index=True)
    user = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="appeals", verbose_name=_("user")
    )
    should_count = models.BooleanField(_("should count as a word"))
    note = models.CharField(_("note"), max_length=300, blank=True)
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.OPEN, db_index=True
    )
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("word appeal")
        verbose_name_plural = _("word appeals")
        constraints = [
            models.UniqueConstraint(
                fields=["word", "user"], condition=models.Q(status="open"), name="one_open_appeal"
            )
        ]

    def __str__(self) -> str:
        return self.word


class ListVersion(models.Model):
    """A list's words at one time. They never change, so a game can refer to them."""

    entries = models.JSONField(help_text="[word, clue] pairs")
    was_dealt = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"#{self.pk}"


def _new_key() -> str:
    return secrets.token_hex(8)


class WordListQuerySet(models.QuerySet["WordList"]):
    def topics(self) -> "WordListQuerySet":
        return self.filter(owner=None)


class WordList(models.Model):
    """A player's list or, with no owner, a topic for everyone. Its key shares it."""

    key = models.CharField(max_length=16, unique=True, default=_new_key, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="word_lists")
    name = models.CharField(_("name"), max_length=60)
    version = models.ForeignKey(ListVersion, models.PROTECT, editable=False)
    size = models.PositiveIntegerField(_("words"), editable=False)

    objects = WordListQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("word-list", args=[self.key])


class Topic(WordList):
    class Meta:
        proxy = True
        verbose_name = _("topic")
        verbose_name_plural = _("topics")
