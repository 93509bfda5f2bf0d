"""See `games.play.pace`."""

import json

from django import template

from games.models import Game, Seat
from games.play import pace

register = template.Library()


@register.simple_tag
def warning_days(game: Game, seats: list[Seat]) -> str:
    """As JSON: for each seat, the days that a warning would give it, or 0 for the usual seconds."""
    if game.clock.longest_turn or game.mode != Game.Mode.ONLINE or not game.is_playing:
        return "[]"
    allowances = (pace.slow_allowance(game, seat.number) for seat in seats)
    return json.dumps([each.days if each else 0 for each in allowances])
