"""Players' reports, and the log of what moderators did."""

from itertools import zip_longest
from typing import Any, NoReturn

from django.core.exceptions import PermissionDenied
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from events.models import Event
from games.models import Game
from lobbies.models import Lobby, Message

MODERATE = "moderation.moderate"

Line = tuple[list[str], int | None]
"""[name, text] of a chat message, and the id of its author."""


class Report(models.Model):
    class About(models.TextChoices):
        PERSON = "person", _("A person")
        MESSAGE = "message", _("A chat message")
        LOBBY = "lobby", _("A lobby")
        GAME = "game", _("A game")
        EVENT = "event", _("An event")

    about = models.CharField(_("about"), max_length=10, choices=About)
    reporter = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="reports_made", verbose_name=_("reported by")
    )
    complaint = models.CharField(_("complaint"), max_length=1000)
    text = models.TextField(_("as it was"))
    chat = models.JSONField(
        default=list, help_text="[name, text] of the messages leading up to it."
    )
    chat_authors = models.JSONField(default=list, help_text="The user's id for each line of chat.")

    person = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")
    lobby = models.ForeignKey(Lobby, models.SET_NULL, null=True, related_name="+")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")

    is_open = models.BooleanField(_("open"), default=True, db_index=True)
    created_at = models.DateTimeField(_("reported at"), default=timezone.now)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        permissions = [("moderate", "Can act on people, chat, lobbies, games and appeals")]

    def __str__(self) -> str:
        return f"{self.get_about_display()}: {self.text[:60]}"

    @property
    def lines(self) -> list[Line]:
        return list(zip_longest(self.chat, self.chat_authors))

    def quote(self, lines: list[Line]) -> None:
        self.chat = [said for said, _author in lines]
        self.chat_authors = [author for _said, author in lines]


class AppendOnly(models.QuerySet["AuditEntry"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise PermissionDenied

    def delete(self) -> NoReturn:
        raise PermissionDenied


class AuditEntry(models.Model):
    """One moderator's action. It holds copies, not references, so nothing else changes it."""

    at = models.DateTimeField(_("time"), default=timezone.now)
    moderator = models.CharField(_("moderator"), max_length=150)
    action = models.CharField(_("action"), max_length=20)
    target = models.CharField(_("target"), max_length=600)
    person_number = models.BigIntegerField(null=True, db_index=True)
    reason = models.CharField(_("reason"), max_length=500)
    detail = models.CharField(_("detail"), max_length=200, blank=True)

    objects = AppendOnly.as_manager()

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit log")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.moderator}: {self.action} {self.target}"

    def save(self, **kwargs: Any) -> None:
        kwargs["force_insert"] = True
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise PermissionDenied
