"""A player's action, from a browser or a program."""

from typing import Annotated, Any

from django.db import IntegrityError
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, StrictInt, ValidationError

from accounts import limits
from accounts.access import check_standing_now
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

_MOVES = Move.objects.values_list("action", "seat")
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


def play(user: User, game_id: str, submission: Submission, known: Table | None = None) -> Table:
    """The table once the action is stored, or a `Refusal`.

    `known` is the table as this process last had it, which spares reading it. It is not changed.
    """
    limits.spend("action", user)
    table = known if known and known.game.version == submission.version else Table.load(game_id)
    seat = access.acting_seat(table, user, submission.seat)
    with rules_refusals():
        action = absence.read_action(submission.action) or read_action(
            table.rules, submission.action
        )
    sender, first = Sender(user, submission.key), table

    def is_due(table: Table) -> bool:
        game = table.game
        if table is not first:  # Under the lock. Without it, the write itself asks this.
            check_standing_now(user)
        access.acting_seat(table, user, seat)
        # Leaving means the same in any position.
        is_current = game.position_version <= submission.version <= game.version
        if game.is_playing and not is_current and not isinstance(action, Resign):
            raise stale()
        is_long = game.version >= quota.CHECKED_FROM_MOVE * max(1, len(table.seats) // 8)
        if table is first and is_long and not isinstance(action, Resign):
            quota.check_room(user)
        return True

    # An action that was sent before is refused as things stand now, or finds its key taken.
    # So only then is the key looked up.
    try:
        if isinstance(action, absence.Warn | absence.Vote):
            return absence.act(table, seat, action, is_due, sender)
        return make_move(table, seat, action, is_due, sender, is_patient=True, may_skip_lock=True)
    except (Refusal, IntegrityError):
        if _was_applied(game_id, sender, action, submission.seat):
            return Table.load(game_id)
        raise


def _was_applied(game_id: str, sender: Sender, action: BaseModel, seat: int | None) -> bool:
    same_key = _WITH_KEY.rows(game=game_id, user=sender.user.pk, key=sender.key)
    for earlier_action, earlier_seat in same_key:
        if earlier_action != action.model_dump(mode="json") or seat not in (None, earlier_seat):
            raise Refusal("key_reused", _("That key was already used for another action."), 409)
    return bool(same_key)
