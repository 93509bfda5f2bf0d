"""A player's action, from a browser or a program."""

from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, StrictInt, ValidationError

from accounts import limits
from accounts.models import User
from games.models import Move
from games.play import absence, quota
from games.play.moves import make_move, stale
from games.play.recording import Sender
from games.rules.contract import Resign
from games.rules.engine import Unreadable, read_action
from games.tables import access
from games.tables.rule_errors import rules_refusals
from games.tables.table import Table
from pwuca_core.prepared import Query
from pwuca_core.refusals import Refusal

_MOVES = Move.objects.values_list("action", "seat", "number")
_WITH_KEY = Query(lambda game, user, key: _MOVES.filter(game=game, user=user, key=key))


class Submission(BaseModel):
    key: Annotated[str, Field(min_length=1, max_length=100)]
    """Chosen by the client. An action sent again with its key applies once."""
    version: Annotated[StrictInt, Field(ge=0)]
    """Of the snapshot that the player saw."""
    action: dict[str, Any]
    seat: StrictInt | None = None
    """For one who holds several seats. By default, the one whose turn it is."""


def read_submission(raw: object) -> Submission:
    with rules_refusals():
        try:
            return Submission.model_validate(raw)
        except ValidationError as error:
            raise Unreadable.because("bad_request", error) from None


def play(user: User, game_id: str, submission: Submission) -> Table:
    """The table once the action is stored, or a `Refusal`. The caller has checked standing."""
    limits.spend("action", user)
    table = Table.load(game_id)
    seat = access.acting_seat(table, user, submission.seat)
    with rules_refusals():
        action = absence.read_action(submission.action) or read_action(
            table.rules, submission.action
        )
    sender = Sender(user, submission.key)
    checked_at = None

    def is_due(table: Table) -> bool:
        nonlocal checked_at
        game = table.game
        if checked_at == (game.version, game.revision):
            return True
        checked_at = game.version, game.revision
        if _was_applied(table, sender, action, submission.seat):
            return False
        access.acting_seat(table, user, seat)
        # Leaving means the same in any position.
        is_current = game.position_version <= submission.version <= game.version
        if game.is_playing and not is_current and not isinstance(action, Resign):
            raise stale()
        is_long = game.version >= quota.CHECKED_FROM_MOVE * max(1, len(table.seats) // 8)
        if is_long and not isinstance(action, Resign):
            quota.check_room(user)
        return True

    if isinstance(action, absence.Warn | absence.Vote):
        return absence.act(table, seat, action, is_due, sender)
    return make_move(table, seat, action, is_due, sender, is_patient=True)


def _was_applied(table: Table, sender: Sender, action: BaseModel, seat: int | None) -> bool:
    same_key = _WITH_KEY.rows(game=table.game.pk, user=sender.user.pk, key=sender.key)
    for earlier_action, earlier_seat, number in same_key:
        if earlier_action != action.model_dump(mode="json") or seat not in (None, earlier_seat):
            raise Refusal("key_reused", _("That key was already used for another action."), 409)
        if number > table.game.version:  # Its twin was stored a moment ago.
            now = Table.load(table.game.pk)
            table.game, table.seats, table.state = now.game, now.seats, now.state
        return True
    return False
