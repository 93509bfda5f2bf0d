"""The way of a move: fetch the facts, apply and record."""

import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from dictionary.free_dictionary.cache import WAIT_SECONDS
from games.kinds.base import Kind
from games.models import Game
from games.play import banks
from games.play.recording import Sender, record_step, record_step_unlocked
from games.rules import engine
from games.rules.contract import Facts, Json, Need, Resign, Step
from games.tables.rule_errors import rules_refusals
from games.tables.table import Table
from pwuca_core.refusals import Refusal

MAX_MOVES = 20_000
"""For each eight seats of a larger table."""
_ATTEMPTS = 4
_HOLD = timedelta(seconds=WAIT_SECONDS + 2)


def make_move(
    table: Table,
    seat: int,
    action: Any,
    is_due: Callable[[Table], bool],
    sender: Sender | None = None,
    is_patient: bool = False,
    may_skip_lock: bool = False,
) -> Table:
    """Apply `action` if `is_due`, which is asked again under the lock and may refuse.

    Only a player's own move `is_patient`, and waits for the dictionary API. It `may_skip_lock`
    if `is_due` holds for as long as the game is unchanged and the sender in good standing.
    """
    arrived = time.time()
    until = time.monotonic() + WAIT_SECONDS if is_patient else 0
    with rules_refusals():
        for _attempt in range(_ATTEMPTS):
            if not is_due(table):
                return table
            check_open(table.game, is_leaving=isinstance(action, Resign))
            needs = list(table.rules.needs(table.state, seat, action))
            if needs and is_patient:
                _hold_clock(table.game, arrived)
            facts = Facts(arrived, _fetch(table, needs, until))
            if sender and may_skip_lock and _seldom_needs_lock(table):
                stored = _apply(table, seat, action, facts)
                if moved := record_step_unlocked(table, seat, *stored, sender):
                    return moved
            with transaction.atomic():
                before, table = table, table.locked()
                if not is_due(table):
                    return table
                check_open(table.game, is_leaving=isinstance(action, Resign))
                has_moved = table.state is not before.state
                if has_moved and list(table.rules.needs(table.state, seat, action)) != needs:
                    continue
                record_step(table, seat, *_apply(table, seat, action, facts), sender)
                return table
    raise stale()


def check_open(game: Game, is_leaving: bool = False) -> None:
    if not game.is_playing:
        raise Refusal("game_over", _("This game is over."), 409)
    if game.paused_at and not is_leaving:
        raise Refusal("paused", _("The host has paused the game."), 409)
    most = MAX_MOVES * max(1, len(game.first_teams) // 8)
    if game.version >= most and not is_leaving:
        message = _("This game has reached the limit of %(count)s moves.")
        raise Refusal("too_many_moves", message % {"count": most}, 409)


def stale() -> Refusal:
    return Refusal("stale", _("The game moved on just before that. Have another look."), 409)


def _seldom_needs_lock(table: Table) -> bool:
    """Not in a race, where moves cross, nor where the Kind writes in each move's transaction."""
    return len(table.game.waiting_on) == 1 and type(table.kind).on_step is Kind.on_step


def _apply(table: Table, seat: int, action: Any, facts: Facts) -> tuple[Json, Facts, Step[Any]]:
    """The action and the facts as they are stored, and the rules' step."""
    facts = banks.with_banks(table, seat, action, facts)
    step = engine.apply(table.rules, table.state, seat, action, facts)
    if not step.restarts_clock and not table.rules.outcome(step.state):
        facts = banks.without_banks(facts)
    return action.model_dump(mode="json"), facts, step


def _fetch(table: Table, needs: Sequence[Need], until: float) -> dict[str, Any]:
    return {need.name: table.kind.fetch(need, table.game, until) for need in needs}


def _hold_clock(game: Game, arrived: float) -> None:
    """Delay the time-out, so that an action that came in time does not lose during its look-up."""
    hold = timezone.now() + _HOLD
    if game.deadline and arrived <= game.deadline.timestamp() and game.deadline < hold:
        Game.objects.filter(pk=game.pk, deadline=game.deadline).update(held_until=hold)
