"""Hints, and what would have won a round. Both are only for someone who plays the computer."""

import secrets

from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from games.archive import replays
from games.bots.contract import Turn
from games.computer.reviews import MAX_MOVES
from games.computer.turns import think
from games.computer.workers import tables_folder
from games.kinds.pwuca import kind
from games.rules.contract import Json, Viewer
from games.tables import access
from games.tables.table import Table, no_such_game
from pwuca_core.refusals import Refusal


def hint(user: User, game_id: str) -> Json:
    table, seat = _own_table(user, game_id)
    if table.state.puzzle:
        raise Refusal("no_hint", _("A puzzle has no hints."), 409)
    if seat not in table.game.waiting_on:
        raise Refusal("not_your_turn", _("It is not your turn."), 409)
    view, knowledge = (
        table.rules.view(table.state, Viewer(seat)),
        kind.bot_knowledge(table.game, seat),
    )
    turn = Turn(seat, len(kind.bot_levels), view, knowledge, secrets.token_hex(8), tables_folder())
    found: Json = think(kind.slug, "hint", turn)
    return found | {"version": table.game.version}


def last_lost_round(user: User, game_id: str) -> Json:
    """Its `turning_point`, as a review gives it, if the user took the latest penalty."""
    table, seat = _own_table(user, game_id)
    ending, slip = table.state.last_round or {}, None
    is_lost = (ending.get("type"), ending.get("seat")) == ("penalty", seat)
    if is_lost and table.game.version <= MAX_MOVES:
        moves = list(replays.stored_moves(table.game))
        record = kind.review_record(table.game, list(replays.states(table, moves)), moves)
        slip = think(kind.slug, "turning_point", record, tables_folder())
    return {"round": ending.get("round"), "turning_point": slip}


def _own_table(user: User, game_id: str) -> tuple[Table, int]:
    table = access.watchable(game_id, user)
    if table.kind is not kind:
        raise no_such_game()
    seat = access.acting_seat(table, user, None)
    # By who began it too: handing a rival's seat to the computer earns no help.
    others = (each for each in table.seats if each.number != seat)
    if not (table.game.is_against_computer and all(each.bot_level for each in others)):
        raise Refusal("no_hint", _("Help is only for games against the computer."), 409)
    limits.spend("lookup", user)
    return table, seat
