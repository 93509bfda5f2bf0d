"""Lobbies, their members, their games and their chat."""

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Classroom, User
from dictionary.lexicon import languages
from games.clocks import LIMITS
from games.kinds import KINDS, stored_kind
from games.kinds.base import Kind
from games.models import Clocked, Game
from games.tables.languages import in_language, language_of, takes_language
from pwuca_core.codes import random_code
from pwuca_core.presence import Attendee

CODE_LENGTH = 6
LISTED_WHILE_IDLE = timedelta(minutes=5)
MIN_TURN_SECONDS, MAX_TURN_SECONDS = LIMITS["turn_seconds"]


def new_code() -> str:
    return random_code(CODE_LENGTH)


class LobbyQuerySet(models.QuerySet["Lobby"]):
    def open(self) -> "LobbyQuerySet":
        return self.filter(closed_at=None)

    def with_counts(self) -> "LobbyQuerySet":
        members = Member.objects.active().filter(lobby=models.OuterRef("pk")).order_by()
        counted = members.values("lobby").annotate(count=models.Count("pk")).values("count")
        return self.select_related("host").annotate(
            member_count=models.Subquery(counted), game_status=models.F("game__status")
        )

    def listed(self) -> "LobbyQuerySet":
        lately = timezone.now() - LISTED_WHILE_IDLE
        public = self.open().filter(is_public=True, is_locked=False, active_at__gt=lately)
        return public.filter(kind_slug__in=KINDS).with_counts().order_by("-created_at")

    def joined_by(self, user: User) -> "LobbyQuerySet":
        mine = self.open().filter(members__user=user, members__status=Member.Status.IN)
        return mine.with_counts().order_by("-active_at")


class Lobby(Clocked):
    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True)
    title = models.CharField(_("title"), max_length=60, blank=True)
    host = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="hosted_lobbies", verbose_name=_("host")
    )
    stand_in = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    classroom = models.ForeignKey(Classroom, models.SET_NULL, null=True, related_name="lobbies")

    kind_slug = models.CharField(_("game"), max_length=20)
    options_by_kind = models.JSONField(default=dict, help_text="Kept when the game is switched.")
    bots = models.JSONField(default=list, help_text="The level and team of each computer player.")
    is_rated = models.BooleanField(_("rated"), default=False)
    is_public = models.BooleanField(_("public"), default=False)
    is_locked = models.BooleanField(_("locked"), default=False)
    is_chat_off = models.BooleanField(default=False)
    is_among_equals = models.BooleanField(default=False, help_text="See `lobbies.equals`.")

    game = models.ForeignKey(
        Game, models.SET_NULL, null=True, related_name="+", verbose_name=_("game")
    )
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(_("last active"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True)

    objects = LobbyQuerySet.as_manager()

    class Meta:
        verbose_name = _("lobby")
        verbose_name_plural = _("lobbies")
        indexes = [
            models.Index(
                fields=["active_at"], name="open_lobbies", condition=models.Q(closed_at=None)
            )
        ]

    def __str__(self) -> str:
        if self.is_among_equals:
            return gettext("A private table")
        if self.title or self.host is None:
            return self.title or gettext("A lobby")
        return gettext("%(name)s’s lobby") % {"name": self.host.name}

    def get_absolute_url(self) -> str:
        return reverse("lobby", args=[self.code])

    @property
    def kind(self) -> Kind:
        return stored_kind(self.kind_slug)

    @property
    def options(self) -> dict[str, object]:
        defaults = self.kind.default_options(self.is_public or bool(self.bots), self.is_rated)
        return defaults | dict(self.options_by_kind.get(self.kind_slug, {}))

    @property
    def language(self) -> languages.Language | None:
        """None while its game has no such option."""
        code = language_of(self.options)
        return languages.installed().get(code) if takes_language(self.kind) else None

    def change_kind(self, kind: Kind) -> None:
        """The language carries over, even past a game that has none."""
        stored = self.options_by_kind
        if takes_language(self.kind):
            code = language_of(self.options)
        else:
            code = next((each["language"] for each in stored.values() if "language" in each), "")
        if code in languages.installed():
            for slug in KINDS.keys() & {*stored, kind.slug}:
                stored[slug] = in_language(KINDS[slug], stored.get(slug, {}), code)
        self.kind_slug = kind.slug

    @property
    def game_in_progress(self) -> Game | None:
        """Not one that was uninstalled, which would keep the lobby from starting another."""
        return self.game if self.game and self.game.is_playing and self.game.kind in KINDS else None


class FormerCode(models.Model):
    """A code that the host has replaced. It still leads members to the lobby, and nobody else."""

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=CODE_LENGTH, unique=True)

    def __str__(self) -> str:
        return self.code


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        return self.filter(status=Member.Status.IN)


class Member(Attendee, models.Model):
    class Status(models.TextChoices):
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    status = models.CharField(max_length=10, choices=Status, default=Status.IN)
    position = models.IntegerField(default=0, help_text="Seats go to the lowest.")
    team = models.PositiveSmallIntegerField(null=True)
    sits_out = models.BooleanField(default=False)
    missed_out = models.BooleanField(default=False, help_text="Is owed a seat in the next game.")
    offered_at = models.DateTimeField(null=True, help_text="Of a rematch, among equals.")
    seen_at = models.DateTimeField(default=timezone.now)
    present_since = models.DateTimeField(default=timezone.now)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["lobby", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.user.name

    @property
    def presence_key(self) -> str:
        return f"member:{self.pk}"

    @property
    def last_seen(self) -> datetime:
        return super().last_seen or self.seen_at


class LobbyGame(models.Model):
    """Links a game to its lobby, since `games` knows nothing of lobbies."""

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="played")
    game = models.OneToOneField(Game, models.CASCADE, related_name="lobby_link")

    def __str__(self) -> str:
        return str(self.game_id)


class Message(models.Model):
    lobby = models.ForeignKey(
        Lobby, models.CASCADE, related_name="messages", verbose_name=_("lobby")
    )
    author = models.ForeignKey(
        User, models.CASCADE, related_name="chat_messages", verbose_name=_("author")
    )
    key = models.CharField(max_length=100, help_text="Makes sending it again harmless.")
    text = models.CharField(_("text"), max_length=500)
    is_hidden = models.BooleanField(_("hidden"), default=False)
    sent_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")
        constraints = [models.UniqueConstraint(fields=["lobby", "author", "key"], name="said_once")]

    def __str__(self) -> str:
        return self.text
