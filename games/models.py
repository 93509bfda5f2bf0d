"""Games, their seats and moves, who may watch them, and ratings."""

import secrets
from dataclasses import asdict
from datetime import timedelta

from django.db import models
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThanOrEqual
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from accounts import faces
from accounts.models import User
from games.clocks import SLOW_FROM_SECONDS, Clock
from pwuca_core.presence import PRESENCE as PRESENCE
from pwuca_core.presence import Attendee

DELETED_NAME = gettext_noop("Deleted player")
SLOW_SECONDS = 24 * 3600
OUTAGE = timedelta(seconds=2)
"""An older `Pulse` shows that no timers ran."""
SLOW = models.Q(
    GreaterThanOrEqual(Coalesce("turn_seconds", 0) + Coalesce("bank_seconds", 0), SLOW_FROM_SECONDS)
)
"""`Clock.is_slow`, as a filter on any `Clocked` model."""


def new_key() -> str:
    return secrets.token_hex(10)


class Clocked(models.Model):
    turn_seconds = models.PositiveIntegerField(null=True)
    bank_seconds = models.PositiveIntegerField(null=True)
    increment_seconds = models.PositiveIntegerField(null=True)
    overtime_seconds = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def clock(self) -> Clock:
        return Clock.of(self)

    @clock.setter
    def clock(self, clock: Clock) -> None:
        for name, seconds in asdict(clock).items():
            setattr(self, name, seconds)


class GameQuerySet(models.QuerySet["Game"]):
    def playing(self) -> "GameQuerySet":
        return self.filter(status=Game.Status.PLAYING)

    def live(self) -> "GameQuerySet":
        """Games that people play together in one sitting."""
        together = self.playing().filter(mode=Game.Mode.ONLINE, is_against_computer=False)
        return together.exclude(SLOW)

    def out_of_time(self) -> "GameQuerySet":
        now = timezone.now()
        return self.filter(deadline__lte=now, paused_at=None).exclude(held_until__gt=now)


class Game(Clocked):
    class Status(models.TextChoices):
        PLAYING = "playing", _("In progress")
        FINISHED = "finished", _("Finished")
        ABANDONED = "abandoned", _("Abandoned")

    class Mode(models.TextChoices):
        ONLINE = "online", _("Online")
        KEYBOARD = "keyboard", _("At one keyboard")
        SOLO = "solo", _("Alone")

    id = models.CharField(primary_key=True, max_length=20, default=new_key)
    kind = models.CharField(_("game"), max_length=20)
    mode = models.CharField(_("mode"), max_length=10, choices=Mode)

    # With the moves, these give every state again.
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField(_("options"))
    first_teams = models.JSONField()
    material = models.JSONField()
    seed = models.CharField(max_length=32)

    state = models.JSONField(_("state"))
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PLAYING)
    version = models.PositiveIntegerField(_("moves"), default=0)
    position_version = models.PositiveIntegerField(default=0, help_text="Older actions are stale.")
    revision = models.PositiveIntegerField(default=0, help_text="Counts changes that are no move.")
    waiting_on = models.JSONField(default=list)
    last_move = models.JSONField(null=True)

    is_public = models.BooleanField(default=False)
    watch_key = models.CharField(max_length=20, default=new_key)
    share_key = models.CharField(max_length=20, default=new_key, unique=True)
    is_rated = models.BooleanField(_("rated"), default=False)
    is_annulled = models.BooleanField(_("Annulled"), default=False)
    is_against_computer = models.BooleanField(default=False, help_text="One person began it.")

    banks = models.JSONField(null=True, help_text="By seat, as the turn began.")
    turn_started_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)
    held_until = models.DateTimeField(null=True, help_text="A look-up is under way.")
    paused_at = models.DateTimeField(null=True)
    warning = models.JSONField(null=True, help_text="An absent seat, and the votes on it.")
    bot_due_at = models.DateTimeField(null=True, help_text="When a computer player may act.")
    alerted_at = models.DateTimeField(null=True)

    started_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)
    seen_at = models.DateTimeField(default=timezone.now, help_text="When a player was last here.")
    ended_at = models.DateTimeField(_("ended"), null=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(
                fields=["deadline"], name="clocks", condition=models.Q(deadline__isnull=False)
            ),
            models.Index(
                fields=["bot_due_at"],
                name="bot_turns",
                condition=models.Q(bot_due_at__isnull=False),
            ),
            models.Index(fields=["status", "seen_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    def permanent_url(self) -> str:
        """A link to the replay, which opens for anyone once the game is over."""
        return reverse("shared-replay", args=[self.share_key])

    def watch_url(self) -> str:
        """A link that gives a player their seat, and anyone else the spectator's view."""
        return f"{self.get_absolute_url()}?key={self.watch_key}"

    @property
    def is_playing(self) -> bool:
        return self.status == Game.Status.PLAYING


def seat_key(game_id: str, number: int) -> str:
    return f"seat:{game_id}:{number}"


class Seat(Attendee, models.Model):
    class Result(models.TextChoices):
        WIN = "win", _("Won")
        DRAW = "draw", _("Drawn")
        LOSS = "loss", _("Lost")

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=150)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats", db_index=False)
    chosen_face = models.CharField(max_length=4, blank=True, default="", help_text="The user's.")
    bot_level = models.PositiveSmallIntegerField(null=True)
    team = models.PositiveSmallIntegerField(null=True)
    seen_at = models.DateTimeField(null=True)

    rank = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(null=True)
    result = models.CharField(
        max_length=4, choices=Result, blank=True, help_text="Empty if it counts for no record."
    )

    # Copied from the game, so that a history or a record is read from one index.
    kind = models.CharField(max_length=20)
    started_at = models.DateTimeField()
    label = models.CharField(max_length=40, blank=True, default="", help_text="See `label_of`.")
    is_extra = models.BooleanField(default=False, help_text="The user holds an earlier seat too.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number")]
        indexes = [models.Index(fields=["user", "started_at", "kind", "result"])]

    def __str__(self) -> str:
        return gettext(DELETED_NAME) if self.name == DELETED_NAME else self.name

    @property
    def outcome_label(self) -> str:
        """How the game went for this seat, or else how the game stands."""
        if self.game.is_annulled:
            return gettext("Annulled")
        return self.get_result_display() or self.game.get_status_display()

    @property
    def face(self) -> str:
        if self.bot_level:
            return faces.bot_face(self.bot_level)
        if self.name == DELETED_NAME:
            return faces.NOBODY
        if self.is_extra or not self.user_id:
            return faces.given_face(self.name)
        return self.chosen_face or faces.given_face(self.user_id)

    @property
    def presence_key(self) -> str:
        return seat_key(self.game_id, self.number)

    @property
    def is_present(self) -> bool:
        return bool(self.bot_level) or super().is_present


class Move(models.Model):
    game = models.ForeignKey(
        Game, models.CASCADE, related_name="moves", db_index=False, verbose_name=_("game")
    )
    number = models.PositiveIntegerField(_("number"))
    seat = models.PositiveSmallIntegerField(_("seat"), null=True)
    user = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="moves", verbose_name=_("user")
    )
    key = models.CharField(
        max_length=100, blank=True, help_text="The client's name for the action."
    )
    action = models.JSONField(_("action"))
    facts = models.JSONField(_("facts"))
    events = models.JSONField(_("events"))
    played_at = models.DateTimeField(_("time"))

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_move_a_number"),
            models.UniqueConstraint(fields=["game", "user", "key"], name="one_move_a_key"),
        ]

    def __str__(self) -> str:
        return f"{self.game_id} #{self.number}"


class Admission(models.Model):
    """Lets someone watch a private game, or bars them from any."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="admissions", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="admissions")
    is_barred = models.BooleanField(default=False)
    former_seat = models.PositiveSmallIntegerField(null=True, help_text="It was handed over.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_admission")]

    def __str__(self) -> str:
        return f"{self.user} at {self.game_id}"


def rating_points(mu: float) -> int:
    """An openskill mean on the scale that players know: everyone starts at 1500."""
    return round(1500 + 40 * (mu - 25))


class Rating(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="ratings")
    kind = models.CharField(max_length=20)
    mu = models.FloatField(default=25)
    sigma = models.FloatField(default=25 / 3)
    games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_rating")]
        indexes = [models.Index(fields=["kind", "-mu"])]

    def __str__(self) -> str:
        return f"{self.points}{'?' if self.games < 10 else ''}"

    @property
    def points(self) -> int:
        return rating_points(self.mu)


class RatingChange(models.Model):
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes")
    game = models.ForeignKey(Game, models.CASCADE, related_name="rating_changes")
    mu_change = models.FloatField()
    sigma_change = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "rating"], name="rated_once")]

    def __str__(self) -> str:
        return f"{rating_points(self.mu_change) - rating_points(0):+}"


class Review(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    version = models.PositiveSmallIntegerField()
    data = models.JSONField()

    def __str__(self) -> str:
        return str(self.game_id)


class Ending(models.Model):
    """The end of a game, which one listener has yet to hear of. See `games.play.endings`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    listener = models.CharField(max_length=200)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.game_id} for {self.listener}"


class Pulse(models.Model):
    """One row: when any process's timers last ran."""

    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.at.isoformat()
