"""How long someone may be away before they count as gone, where a game is played over days."""

from datetime import datetime, timedelta
from itertools import pairwise

from django.utils import timezone

from games.models import PRESENCE, Game, Seat
from games.tables.table import Table

BREAK = timedelta(hours=1)
"""With no clock, a gap this long between someone's moves shows that they play slowly."""
UNCLOCKED_ALLOWANCE = timedelta(days=3)
_LATEST_MOVES = 5


def slow_allowance(game: Game, seat: int | None) -> timedelta | None:
    """None while `seat` plays in one sitting. Someone with no seat keeps the table's pace."""
    if seconds := game.clock.longest_turn:
        # Nobody need look in before their turn comes round.
        return timedelta(seconds=seconds * game.seats.count()) if game.clock.is_slow else None
    if game.is_public:
        return None
    times = [timezone.now(), *_latest_times(game, seat)]
    is_slow = any(later - earlier > BREAK for later, earlier in pairwise(times))
    return UNCLOCKED_ALLOWANCE if is_slow else None


def last_heard(seat: Seat) -> datetime:
    """A move counts too, since a program may play with no socket."""
    moved = seat.game.moves.filter(seat=seat.number, user__isnull=False).order_by("-number")
    times = [seat.started_at, seat.last_seen, moved.values_list("played_at", flat=True).first()]
    return max(time for time in times if time)


def is_between_turns(seat: Seat) -> bool:
    """Whether a slow player's absence is no more than usual."""
    allowance = slow_allowance(seat.game, seat.number)
    return bool(allowance and timezone.now() - last_heard(seat) < allowance)


def _latest_times(game: Game, seat: int | None) -> list[datetime]:
    """Newest first. Only a seat's own moves count, or a rival could hurry the pace."""
    moves = game.moves.all() if seat is None else game.moves.filter(seat=seat)
    times = list(moves.order_by("-number").values_list("played_at", flat=True)[:_LATEST_MOVES])
    return [*times, game.started_at][:_LATEST_MOVES]


def note_opened(table: Table, user_id: int | None) -> None:
    """A program that asks for its game has come to it, though only a socket makes it present."""
    if table.game.is_playing and table.game.mode == Game.Mode.ONLINE:
        for number in table.seats_of(user_id):
            if table.seats[number].seen_at is None:
                unseen = table.game.seats.filter(number=number, seen_at=None)
                unseen.update(seen_at=timezone.now() - PRESENCE)
