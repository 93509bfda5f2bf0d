"""The places on pages that higher apps fill.

`PWUCA_TABLE_SLOTS` names one function for each app: (request, game, is_replay) gives a `Filling`,
or None where the app has nothing to show. Several apps may fill one slot, in the setting's order.

`PWUCA_PAGE_SLOTS` does the same away from the table. It names functions for each slot, which take
(request, subject).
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
    # Away from the table, each with its subject.
    "top",  # At the top of the front page. None.
    "front",  # Under the dailies. None.
    "ways",  # Among the ways to play. The Kind.
    "profile",  # Among a profile's buttons. Its User.
    "honours",  # Above a profile's records. Its User.
    "lobby",  # Under a lobby's people. The Lobby.
    "member",  # In a lobby member's menu. The Member.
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


def page_fillings(request: HttpRequest, slot: Slot, subject: object) -> list[Filling]:
    names = settings.PWUCA_PAGE_SLOTS.get(slot, ())
    return [filling for name in names if (filling := import_string(name)(request, subject))]
