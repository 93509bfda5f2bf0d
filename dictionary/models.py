"""Cached look-ups, offline definitions, rulings, appeals and word lists."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dictionary.lexicon import languages
from dictionary.lexicon.list_index import as_lines, index_of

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


def language_choices() -> list[tuple[str, str]]:
    return [(code, gettext(each.name)) for code, each in languages.installed().items()]


def _language_field() -> "models.CharField[str, str]":
    return models.CharField(
        _("language"),
        max_length=2,
        choices=language_choices,
        default=languages.DEFAULT,
    )


class Ruling(models.Model):
    """A moderator's decision on a word. It overrides its language's lists, for later moves only."""

    language = _language_field()
    word = models.CharField(_("word"), max_length=60)
    is_allowed = models.BooleanField(_("counts as a word"))
    decided_by = models.ForeignKey(
        User, models.SET_NULL, null=True, editable=False, verbose_name=_("moderator")
    )
    decided_at = models.DateTimeField(_("time"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        constraints = [models.UniqueConstraint(fields=["word", "language"], name="one_ruling")]

    def __str__(self) -> str:
        return self.word


class Appeal(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        ALLOWED = "allowed", _("Word allowed")
        DENIED = "denied", _("Word denied")
        DISMISSED = "dismissed", _("Left as it was")

    language = _language_field()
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
                fields=["word", "language", "user"],
                condition=models.Q(status="open"),
                name="one_open_appeal",
            )
        ]

    def __str__(self) -> str:
        return self.word


class ListVersion(models.Model):
    """A list's words at one time. They never change, so a game can refer to them."""

    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="list_versions")
    byte_count = models.PositiveIntegerField(default=0)
    was_dealt = models.BooleanField(default=False, help_text="It is kept for good.")

    _unsaved_lines: str | None = None

    def __str__(self) -> str:
        return f"#{self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        from dictionary import list_versions

        super().save(*args, **kwargs)
        if (lines := self._unsaved_lines) is not None:
            list_versions.erase([self.pk])
            list_versions.write(self.pk, lines, index_of(lines))
            self._unsaved_lines = None

    @property
    def entries(self) -> list[list[str]]:
        """Every [word, clue] at once. `lists.words_of` reads only what is needed."""
        from dictionary import list_versions

        return [list(pair) for pair in list_versions.StoredWords(self.pk).pairs()]

    @entries.setter
    def entries(self, pairs: Iterable[Iterable[str]]) -> None:
        self._unsaved_lines = as_lines(pairs)
        self.byte_count = len(self._unsaved_lines.encode())


class ListPart(models.Model):
    """Some lines of a version. They outlive it for a moment, so that deleting it is quick."""

    ROWS_A_COPY = 200

    version = models.ForeignKey(
        ListVersion, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    start = models.PositiveIntegerField(help_text="How many entries come before these.")
    lines = models.TextField(help_text="Each is a word, a tab and a clue.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "start"], name="one_list_part")]

    def __str__(self) -> str:
        return f"#{self.version_id} from {self.start}"


class ListIndex(models.Model):
    """See `lexicon.list_index.Index`. The largest column is last, so that SQLite can skip it."""

    ROWS_A_COPY = 4

    version = models.OneToOneField(
        ListVersion, models.DO_NOTHING, primary_key=True, related_name="+", db_constraint=False
    )
    starts = models.BinaryField()
    traits = models.BinaryField()
    digests = models.BinaryField()

    def __str__(self) -> str:
        return f"#{self.version_id}"


class ListHold(models.Model):
    """Keeps a version for a game that plays it, or while it is being written."""

    version = models.ForeignKey(ListVersion, models.CASCADE, related_name="holds")
    holder = models.CharField(max_length=40, db_index=True)
    list_key = models.CharField(max_length=16, blank=True)
    until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"#{self.version_id} for {self.holder}"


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


class Lexicon(models.Model):
    """A club's word list for tile games. Unlike a WordList, it has no page and no download."""

    name = models.CharField(_("name"), max_length=20, unique=True)
    language = models.CharField(_("language"), max_length=8)
    edition = models.PositiveIntegerField(_("edition"), default=1)
    version = models.ForeignKey(ListVersion, models.PROTECT, related_name="+")
    digest = models.CharField(max_length=64)
    size = models.PositiveIntegerField(_("words"))
    is_offered = models.BooleanField(_("offered for new games"), default=True)

    class Meta:
        ordering = ["name"]
        verbose_name = _("lexicon")
        verbose_name_plural = _("lexicons")

    def __str__(self) -> str:
        return self.name


class Topic(WordList):
    class Meta:
        proxy = True
        verbose_name = _("topic")
        verbose_name_plural = _("topics")
