"""A person's games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.kinds import KINDS, stored_kind
from games.kinds.base import Kind
from games.models import Admission, Game, Seat
from pwuca_core.spreadsheets import MARK, csv_line, inert
from pwuca_core.text import latinised, name_key

ANNULLED = "annulled"
PAGE = 25
MAX_PAGE = 100_000
_ROWS_AT_ONCE = 100
# In some zones the calendar's very first and last days reach past what UTC can hold.
_FIRST_DAY, _LAST_DAY = date(1, 1, 2), date(9999, 12, 30)
_BULKY = [f"game__{name}" for name in ("state", "material", "options", "last_move")]


@dataclass(frozen=True)
class Row:
    game: Game
    seat: Seat
    seats: list[Seat]
    is_shut_out: bool = False
    """They were removed, and the game is closed to them until it is over."""

    @property
    def kind(self) -> Kind:
        return stored_kind(self.game.kind)

    @property
    def others(self) -> list[Seat]:
        is_shared = self.game.mode == Game.Mode.KEYBOARD
        return [seat for seat in self.seats if is_shared or seat.number != self.seat.number]

    @property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.rank == 1]

    @property
    def is_my_turn(self) -> bool:
        is_online = self.game.mode == Game.Mode.ONLINE and self.kind.is_installed
        return is_online and self.seat.number in self.game.waiting_on


def seats_of(
    user: User,
    game: str = "",
    opponent: str = "",
    result: str = "",
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[Seat]:
    """One seat for each of the user's games, newest first.

    `result` may also be a status, or `ANNULLED`. The days are those of the reader's zone.
    """
    seats = user.seats.filter(is_extra=False).order_by("-started_at")
    if game:
        seats = seats.filter(kind=game)
    if opponent:
        names = _opponents_called(user, opponent)
        named = Seat.objects.filter(game=OuterRef("game"), name__in=names)
        seats = seats.filter(Exists(named.exclude(pk=OuterRef("pk"))))
    if result == ANNULLED:
        seats = seats.filter(game__is_annulled=True)
    elif result:
        seats = seats.filter(
            Q(result=result) if result in Seat.Result else Q(result="", game__status=result)
        )
    zone = timezone.get_current_timezone()
    if since:
        start = datetime.combine(max(since, _FIRST_DAY), time.min, zone)
        seats = seats.filter(started_at__gte=start)
    if until:
        end = datetime.combine(min(until, _LAST_DAY), time.max, zone)
        seats = seats.filter(started_at__lte=end)
    return seats


def _opponents_called(user: User, typed: str) -> list[str]:
    """The names that match whole, so that Ann's games leave out Anna's, or else those in part."""
    others = Seat.objects.filter(game__in=user.seats.values("game")).exclude(
        user=user, is_extra=False
    )
    names = others.order_by().values_list("name", flat=True).distinct()
    shown = {name: str(Seat(name=name)) for name in names}
    key = name_key(typed)
    if whole := [name for name in shown if key in (name_key(name), name_key(shown[name]))]:
        return whole
    # Not by key, which reads the "rn" of Arnold as an m.
    part = latinised(typed.casefold())
    return [name for name in shown if part in latinised(shown[name].casefold())]


def rows(seats: QuerySet[Seat], start: int = 0, count: int | None = PAGE) -> list[Row]:
    bar = Admission.objects.filter(game=OuterRef("game"), user=OuterRef("user"), is_barred=True)
    marked = seats.select_related("game").defer(*_BULKY).annotate(is_barred=Exists(bar))
    own = list(marked[start : count and start + count])
    # By hand, since `prefetch_related` builds a query set for each game.
    games, seated = {seat.game_id: seat.game for seat in own}, defaultdict(list)
    for seat in Seat.objects.filter(game__in=games):
        seat.game = games[seat.game_id]
        seated[seat.game_id].append(seat)
    return [
        Row(seat.game, seat, seated[seat.game_id], seat.is_barred and seat.game.is_playing)
        for seat in own
    ]


def iter_rows(seats: QuerySet[Seat]) -> Iterator[Row]:
    """The history rows of all these seats, read a page at a time."""
    keys = list(seats.values_list("pk", flat=True))
    for start in range(0, len(keys), _ROWS_AT_ONCE):
        chosen = Seat.objects.filter(pk__in=keys[start : start + _ROWS_AT_ONCE])
        yield from rows(chosen.order_by("-started_at"), count=None)


def page(seats: QuerySet[Seat], number: int) -> tuple[list[Row], bool]:
    """The rows of a page, and whether another follows."""
    found = rows(seats, (number - 1) * PAGE, PAGE + 1)
    return found[:PAGE], len(found) > PAGE


def games_in_progress(user: User) -> list[Row]:
    """The user's unfinished games. Those that wait for the user come first."""
    going = rows(seats_of(user, result=Game.Status.PLAYING).filter(kind__in=KINDS), count=200)
    going = [row for row in going if not row.is_shut_out]
    return sorted(going, key=lambda row: (not row.is_my_turn, row.game.mode != Game.Mode.ONLINE))


def as_csv(found: Iterable[Row], site_url: str) -> str:
    return "".join(csv_lines(found, site_url))


def csv_lines(found: Iterable[Row], site_url: str) -> Iterator[str]:
    yield MARK
    started = _("Started (%(zone)s)") % {"zone": timezone.get_current_timezone_name()}
    yield csv_line(started, _("Game"), _("Players"), _("Result"), _("Rank"), _("Score"), _("Link"))
    for row in found:
        game, seat = row.game, row.seat
        path = game.get_absolute_url() if game.is_playing else game.permanent_url()
        yield csv_line(
            f"{timezone.localtime(game.started_at):%Y-%m-%d %H:%M}",
            row.kind.title,
            " / ".join(inert(str(each)) for each in row.seats),
            seat.outcome_label,
            seat.rank,
            seat.score,
            "" if row.is_shut_out else site_url + path,
        )
