"""Events, their entrants, their tables, the log of what organisers did, and pupils' cards."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import faces
from accounts.models import Classroom, User
from games.kinds import stored_kind
from games.kinds.base import Kind
from games.models import DELETED_NAME, Clocked, Game
from pwuca_core.codes import random_code

CODE_LENGTH = 8
CARD_CODE_LENGTH = 10


def new_code() -> str:
    return random_code(CODE_LENGTH)


def new_card_code() -> str:
    return random_code(CARD_CODE_LENGTH)


class Event(Clocked):
    class Format(models.TextChoices):
        SWISS = "swiss", _("Tournament")
        LEAGUE = "league", _("League")
        HOMEWORK = "homework", _("Homework")

    class Status(models.TextChoices):
        OPEN = "open", _("Open for entries")
        RUNNING = "running", _("In progress")
        FINISHED = "finished", _("Finished")

    class Stopper(models.TextChoices):
        ORGANISER = "organiser"
        MODERATOR = "moderator"

    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    format = models.CharField(_("format"), max_length=10, choices=Format)
    title = models.CharField(_("title"), max_length=60, blank=True)
    organiser = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="events", verbose_name=_("organiser")
    )
    classroom = models.ForeignKey(Classroom, models.CASCADE, null=True, related_name="events")
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next_season")
    season = models.PositiveSmallIntegerField(default=1)

    kind_slug = models.CharField(_("game"), max_length=20)
    options = models.JSONField()
    is_rated = models.BooleanField(_("rated"), default=False)
    is_public = models.BooleanField(_("public"), default=False)
    rounds = models.PositiveSmallIntegerField(null=True, help_text="Null: to suit the field.")
    break_seconds = models.PositiveIntegerField(null=True, help_text="Null: rounds start by hand.")
    tries = models.PositiveSmallIntegerField(default=1, help_text="At homework.")
    words = models.JSONField(default=list, help_text="Of homework, each with its clue. Secret.")
    season_days = models.PositiveSmallIntegerField(default=14, help_text="With no `ends_at`.")
    starts_at = models.DateTimeField(_("start"), null=True)
    ends_at = models.DateTimeField(_("end"), null=True)

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    stopped_by = models.CharField(max_length=10, choices=Stopper, blank=True)
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest to be paired.")
    dealt_at = models.DateTimeField(null=True, help_text="When its last game began.")
    is_roll_called = models.BooleanField(default=False, help_text="Its no-shows have forfeited.")
    round_over_at = models.DateTimeField(null=True)
    reminded_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        indexes = [models.Index(fields=["is_public", "status"])]

    def __str__(self) -> str:
        name = self.title or f"{self.kind.title} · {self.get_format_display()}"
        season = gettext("%(title)s, season %(number)s") % {"title": name, "number": self.season}
        return season if self.season > 1 else name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def kind(self) -> Kind:
        return stored_kind(self.kind_slug)

    @property
    def stage(self) -> tuple[object, ...]:
        """Unchanged for as long as the same step is the next to take."""
        times = (self.dealt_at, self.round_over_at, self.reminded_at, self.ends_at)
        return self.status, self.round, self.rounds, self.is_roll_called, *times

    @property
    def is_swiss(self) -> bool:
        return self.format == Event.Format.SWISS

    @property
    def is_league(self) -> bool:
        return self.format == Event.Format.LEAGUE

    @property
    def is_homework(self) -> bool:
        return self.format == Event.Format.HOMEWORK

    @property
    def is_finished(self) -> bool:
        return self.status == Event.Status.FINISHED


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def active(self) -> "EntrantQuerySet":
        return self.filter(status=Entrant.Status.IN)

    def user_ids(self) -> list[int]:
        return list(self.exclude(user=None).values_list("user", flat=True))


class Entrant(models.Model):
    class Status(models.TextChoices):
        IN = "in", _("Playing")
        ABSENT = "absent", _("Away")
        LEFT = "left", _("Withdrawn")
        REMOVED = "removed", _("Withdrawn")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="entries")
    status = models.CharField(max_length=10, choices=Status, default=Status.IN)
    place = models.PositiveSmallIntegerField(null=True, help_text="On the podium.")
    joined_at = models.DateTimeField(default=timezone.now)

    objects = EntrantQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="one_entry")]

    def __str__(self) -> str:
        return self.user.name if self.user else gettext(DELETED_NAME)

    @property
    def face(self) -> str:
        return self.user.face if self.user else faces.NOBODY


class EventTableQuerySet(models.QuerySet["EventTable"]):
    def undecided(self) -> "EventTableQuerySet":
        return self.filter(basis="")

    def unfinished(self) -> "EventTableQuerySet":
        """A table that is forfeited may still have a game going."""
        is_going = models.Q(basis="") | models.Q(game__status=Game.Status.PLAYING)
        return self.filter(is_going, is_practice=False)

    def at(self, game: Game) -> "EventTable | None":
        return self.select_related("event").defer("event__words").filter(game=game).first()

    def of(self, entrant: Entrant) -> "EventTableQuerySet":
        return self.filter(models.Q(first=entrant) | models.Q(second=entrant))


class EventTable(models.Model):
    """Two entrants, of whom `first` has seat 0 and moves first. Or one: a bye, or a try at
    homework, whose `round` counts that pupil's tries.
    """

    class Basis(models.TextChoices):
        PLAYED = "played", _("Played")
        BYE = "bye", _("Bye")
        LATE = "late", _("Late entry")
        FORFEIT = "forfeit", _("Forfeit")
        UNFINISHED = "unfinished", _("Unfinished")
        CORRECTED = "corrected", _("Corrected")
        VOID = "void", _("No result")

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="event_table")
    is_practice = models.BooleanField(default=False, help_text="Of words missed in homework.")

    basis = models.CharField(max_length=10, choices=Basis, blank=True, help_text="Of its result.")
    first_points = models.FloatField(default=0)
    second_points = models.FloatField(default=0)
    spread = models.IntegerField(default=0, help_text="The first's score less the second's.")

    objects = EventTableQuerySet.as_manager()

    # Set by `events.overview`. A template is slow to find out that an attribute is missing.
    is_own_turn = False

    class Meta:
        ordering = ["round", "pk"]
        indexes = [models.Index(fields=["event", "round"])]
        constraints = [
            models.UniqueConstraint(
                fields=["first", "round", "is_practice"], name="one_table_a_round"
            )
        ]

    def __str__(self) -> str:
        return f"{self.first} – {self.second}" if self.second_id else str(self.first)

    @property
    def watch_url(self) -> str:
        """For a table that was read with its game's `watch_key`."""
        key = vars(self)["watch_key"]
        return f"{reverse('game', args=[self.game_id])}?key={key}" if self.game_id else ""

    @property
    def sides(self) -> list[tuple[Entrant, str]]:
        """Each player, with their points once it is decided."""
        sides = [(self.first, self.first_points), (self.second, self.second_points)]
        return [(each, points_text(points) if self.basis else "") for each, points in sides if each]

    @property
    def result(self) -> str:
        return "–".join(points for _entrant, points in self.sides if points)


def points_text(points: float) -> str:
    """Such as 2½. A tie-break can hold quarters."""
    whole, quarters = divmod(round(4 * points), 4)
    return f"{whole or ''}{('', '¼', '½', '¾')[quarters]}" or "0"


class Act(models.Model):
    """Something that an organiser, a moderator or the site did, for the event's page to show."""

    class Kind(models.TextChoices):
        ANNOUNCED = "announced", _("%(name)s: %(text)s")
        WITHDREW = "withdrew", _("%(name)s withdrew %(player)s.")
        READMITTED = "readmitted", _("%(name)s let %(player)s back in.")
        CORRECTED = "corrected", _("%(name)s corrected %(table)s in round %(round)s: %(text)s.")
        ADDED_ROUND = "added_round", _("%(name)s added round %(text)s.")
        ADDED_TRY = "added_try", _("%(name)s gave everyone one more try.")
        MOVED_END = "moved_end", _("%(name)s changed the end date.")
        ENDED = "ended", _("%(name)s ended it early.")
        ANNULLED = "annulled", _("A moderator annulled %(table)s in round %(round)s.")
        CLOSED = "closed", _("A moderator closed it.")
        TOO_FEW = "too_few", _("It ended for lack of players.")
        UNDEALT = "undealt", _("It ended because its games could no longer be dealt.")

    event = models.ForeignKey(Event, models.CASCADE, related_name="acts")
    kind = models.CharField(max_length=12, choices=Kind)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="event_acts")
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    table = models.ForeignKey(EventTable, models.CASCADE, null=True, related_name="+")
    text = models.CharField(max_length=500, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display() % {
            "name": self.by.name if self.by else gettext(DELETED_NAME),
            "player": self.entrant,
            "table": self.table,
            "round": self.table and self.table.round,
            "text": self.text,
        }


class Card(models.Model):
    """What a pupil signs in with. The code is kept, so that the teacher can print it again."""

    pupil = models.OneToOneField(User, models.CASCADE, related_name="card")
    code = models.CharField(max_length=CARD_CODE_LENGTH, unique=True, default=new_card_code)

    def __str__(self) -> str:
        return str(self.pupil)

    @property
    def printed_code(self) -> str:
        return f"{self.code[:5]}-{self.code[5:]}"
