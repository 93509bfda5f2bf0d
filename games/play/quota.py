"""How much play one person may store."""

from django.utils.translation import gettext as _

from accounts.models import User
from pwuca_core.refusals import Refusal

MAX_GAMES = 50_000
MAX_MOVES = 500_000
CHECKED_FROM_MOVE = 1000
"""Counting is too slow for every move, so a game that has begun may always go this far."""


def check_room(user: User) -> None:
    if user.seats.filter(is_extra=False).count() >= MAX_GAMES or user.moves.count() >= MAX_MOVES:
        message = _(
            "You have reached what this site keeps for one person: %(games)s games or %(moves)s "
            "moves. Your old games still open."
        )
        raise Refusal("storage_full", message % {"games": MAX_GAMES, "moves": MAX_MOVES}, 409)
