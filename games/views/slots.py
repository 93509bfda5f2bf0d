"""The places on a game's live and replay pages that higher apps fill.

`PWUCA_TABLE_SLOTS` names one function for each app: (request, game, is_replay) gives a `Filling`,
or None where the app has nothing to show. Several apps may fill one slot, in the setting's order.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string

from games.models import Game
from games.rules.contract import Json

Slot = Literal[
    "banner",  # Under the players.
    "side",  # At the top of the side column.
    "actions",  # Live only: above the board.
    "watching",  # Live only: after "You are watching."
    "moves",  # Live only: in place of the list of moves.
]


@dataclass(frozen=True)
class Filling:
    """A template for each slot that an app fills, and what it adds to their context."""

    templates: Mapping[Slot, str]
    context: Json
    # The page then has no "Play again" of its own.
    arranges_next_game: bool = False


def fillings(request: HttpRequest, game: Game, is_replay: bool) -> list[Filling]:
    found = (import_string(name)(request, game, is_replay) for name in settings.PWUCA_TABLE_SLOTS)
    return [filling for filling in found if filling]
