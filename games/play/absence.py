"""Going on without an absent player when no clock runs: a warning, and then a vote."""

import contextlib
from collections.abc import Callable
from datetime import timedelta
from typing import Annotated, Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import Field, TypeAdapter, ValidationError

from accounts.notices import notify_with_link
from games.kinds import KINDS
from games.models import Game
from games.play import pace
from games.play.interventions import force_out
from games.play.moves import check_open, make_move
from games.play.recording import Sender, record_table_move
from games.rules.contract import Json, Model, Timeout
from games.rules.engine import Unreadable
from games.tables.table import Table
from pwuca_core.refusals import Refusal

PATIENCE = timedelta(minutes=1)
WARNING = timedelta(seconds=30)
RECOUNT_SECONDS = 2
_LATELY_ATTENDED = timedelta(minutes=5)


class Warn(Model):
    type: Literal["warn"]
    target: int


class Vote(Model):
    type: Literal["vote_absent"]
    choice: Literal["skip", "drop"]


_ACTIONS: TypeAdapter[Warn | Vote] = TypeAdapter(
    Annotated[Warn | Vote, Field(discriminator="type")]
)


def read_action(raw: Json) -> Warn | Vote | None:
    if raw.get("type") not in ("warn", "vote_absent"):
        return None
    try:
        return _ACTIONS.validate_python(raw)
    except ValidationError as error:
        raise Unreadable.because("bad_action", error) from None


def act(
    table: Table, seat: int, action: Warn | Vote, is_due: Callable[[Table], bool], sender: Sender
) -> Table:
    with transaction.atomic():
        table = table.locked()
        if is_due(table):
            check_open(table.game)
            if isinstance(action, Warn):
                details = _warn(table, action.target, sender)
            else:
                details = {}
                _vote(table, seat, action.choice)
            record_table_move(table, seat, action.model_dump(), sender, details)
    return _carry_out_majority(Table.load(table.game.pk))


def recount_votes() -> None:
    """A minority becomes a majority when those who have not voted resign or go away."""
    attended = Game.objects.playing().filter(seen_at__gt=timezone.now() - _LATELY_ATTENDED)
    voting = attended.filter(kind__in=KINDS, warning__has_key="votes").exclude(warning__votes={})
    for game_id in voting.values_list("pk", flat=True):
        with contextlib.suppress(Refusal):
            _carry_out_majority(Table.load(game_id))


def _warn(table: Table, target: int, sender: Sender) -> Json:
    """Give what the log adds: the `days` of a slow player's warning."""
    game, now = table.game, timezone.now()
    if table.kind.is_host_paced(table.state):
        raise Refusal("host_paced", _("The host calls the next word."), 409)
    if game.deadline:
        raise Refusal("clock_running", _("The clock is running, and will see to it."), 409)
    if target not in game.waiting_on or target in table.seats_of(sender.user.pk):
        raise Refusal("not_waited_on", _("The table is not waiting for that player."), 409)
    if game.warning and (
        game.warning["seat"] == target or game.warning["ends_at"] > now.timestamp()
    ):
        raise Refusal("already_warned", _("A warning has already been given."), 409)
    lately = game.moves.filter(seat=target, played_at__gt=now - PATIENCE)
    if now - game.turn_started_at < PATIENCE or lately.exists():
        raise Refusal("too_soon", _("Give them a full minute first."), 409)
    slow = pace.slow_allowance(game, target)
    game.warning = {"seat": target, "ends_at": (now + (slow or WARNING)).timestamp(), "votes": {}}
    if not slow:
        return {}
    if user := table.seats[target].user:
        message = gettext_noop(
            "A game is waiting for you. After %(time)s it can go on without you."
        )
        notify_with_link(user, game.get_absolute_url(), message, time=(now + slow).isoformat())
    return {"days": slow.days}


def _vote(table: Table, seat: int, choice: str) -> None:
    warning = table.game.warning
    if not warning or warning["seat"] == seat:
        raise Refusal("no_warning", _("There is nobody to vote on."), 409)
    if timezone.now().timestamp() < warning["ends_at"]:
        raise Refusal("too_soon", _("The warning has not run out yet."), 409)
    warning["votes"][str(seat)] = choice


def _carry_out_majority(table: Table) -> Table:
    warning = table.game.warning
    if not warning or not warning["votes"]:
        return table
    target, votes = warning["seat"], warning["votes"]
    others = [seat for seat in table.seats if seat.number != target and not seat.bot_level]
    resigned = set(table.game.moves.filter(action__type="resign").values_list("seat", flat=True))
    voters = sum(
        str(seat.number) in votes or (seat.is_present and seat.number not in resigned)
        for seat in others
    )
    if 2 * list(votes.values()).count("drop") > voters:
        with transaction.atomic():
            table = table.locked()
            return force_out(table, target, "vote") if table.game.warning == warning else table
    if 2 * len(votes) > voters:
        # Whoever would drop them would also skip them, so a split vote cannot block the table.
        skip = Timeout(type="timeout")
        return make_move(table, target, skip, lambda now: bool(now.game.warning == warning))
    return table
