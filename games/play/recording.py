"""Writing a move and all that follows from it. The caller holds the table's lock, unless said."""

import copy
import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.archive import ratings
from games.models import Game, Seat
from games.play.endings import note_ending
from games.play.unlocked import add_move, store_unlocked
from games.rules.contract import Facts, Json, Outcome, Step
from games.tables.table import Table
from pwuca_core import metrics


@dataclass(frozen=True)
class Sender:
    """Who sent an action, and the key that makes sending it again harmless."""

    user: User
    key: str


def record_step(
    table: Table, seat: int, action: Json, facts: Facts, step: Step[Any], sender: Sender | None
) -> None:
    """Store a move that the rules have applied."""
    _take_step(table, seat, action, facts, step)
    table.kind.on_step(table.game, step.state, table.seats, step.events)
    if outcome := table.rules.outcome(step.state):
        end(table, None if outcome.void else outcome)
    _write(table, seat, action, facts, list(step.events), sender)


def record_step_unlocked(
    table: Table, seat: int, action: Json, facts: Facts, step: Step[Any], sender: Sender
) -> Table | None:
    """As `record_step`, with no lock, and on a copy of `table`. None if it needs the lock."""
    if table.rules.outcome(step.state):
        return None
    table = table.copy()
    _take_step(table, seat, action, facts, step)
    move = _count_move(table, seat, action, facts, list(step.events), sender)
    if not store_unlocked(table.game, move):
        return None
    _announce(table)
    return table


def _take_step(table: Table, seat: int, action: Json, facts: Facts, step: Step[Any]) -> None:
    game, rules = table.game, table.rules
    table.state = step.state
    game.state = step.state.model_dump(mode="json")
    game.waiting_on = list(rules.waiting_on(step.state))
    game.banks = facts.found.get("banks", game.banks)
    if step.changes_position:
        game.position_version = game.version + 1
    if game.warning and game.warning["seat"] not in set(game.waiting_on) - {seat}:
        game.warning = None
    if step.restarts_clock:
        # Someone else's leaving does not bring an absent player back.
        warning = game.warning if action["type"] == "resign" else None
        start_turn(table)
        game.warning = warning


def record_table_move(
    table: Table,
    seat: int | None,
    action: Json,
    sender: Sender | None = None,
    details: Json | None = None,
) -> None:
    """Store one of `TABLE_ACTIONS`, with the changes that the caller made to the game.

    Its event repeats the action, and adds `details`.
    """
    event = action | {"seat": seat} | (details or {})
    _write(table, seat, action, Facts(timezone.now().timestamp()), [event], sender)


def start_turn(table: Table) -> None:
    game = table.game
    seconds = table.rules.clock_seconds(table.state, game.turn_seconds)
    game.turn_started_at = game.paused_at or timezone.now()
    game.deadline = game.turn_started_at + timedelta(seconds=seconds) if seconds else None
    if game.banks and game.waiting_on:
        allowance = game.clock.allowance(game.banks[game.waiting_on[0]])
        game.deadline = game.turn_started_at + timedelta(seconds=allowance)
    game.held_until = game.warning = None


def schedule_bots(table: Table) -> None:
    """Set when the computer next acts: a moment ahead, as a person would take."""
    pause = timedelta(seconds=random.uniform(0.6, 1.5) + table.kind.reading_seconds(table.state))
    table.game.bot_due_at = timezone.now() + pause if table.bots_to_act() else None


def end(table: Table, outcome: Outcome | None) -> None:
    """End the game. With no outcome, it is abandoned and counts for nobody."""
    game = table.game
    game.status = Game.Status.FINISHED if outcome else Game.Status.ABANDONED
    game.ended_at, game.waiting_on = timezone.now(), []
    game.deadline = game.paused_at = game.warning = None
    if outcome:
        # Earlier Tables share the seats, and must stay as they were if this is rolled back.
        table.seats = [copy.copy(seat) for seat in table.seats]
        for seat in table.seats:
            seat.rank = outcome.ranks[seat.number]
            seat.score = outcome.scores[seat.number] if outcome.scores else None
        if game.mode != Game.Mode.KEYBOARD:
            for seat in table.seats:
                seat.result = _result(seat, table.seats)
        Seat.objects.bulk_update(table.seats, ["rank", "score", "result"])
    game.is_rated = bool(outcome and game.is_rated and ratings.rate(game, table.seats))
    table.kind.on_end(game, table.state, table.seats)
    note_ending(game)


def _result(seat: Seat, seats: list[Seat]) -> Seat.Result:
    if seat.rank != 1:
        return Seat.Result.LOSS
    rivals = (s for s in seats if s is not seat and (seat.team is None or s.team != seat.team))
    return Seat.Result.DRAW if any(rival.rank == 1 for rival in rivals) else Seat.Result.WIN


def _write(
    table: Table,
    seat: int | None,
    action: Json,
    facts: Facts,
    events: list[Json],
    sender: Sender | None,
) -> None:
    add_move(**_count_move(table, seat, action, facts, events, sender))
    table.save_game()
    _announce(table)


def _count_move(
    table: Table,
    seat: int | None,
    action: Json,
    facts: Facts,
    events: list[Json],
    sender: Sender | None,
) -> dict[str, Any]:
    """Make it the game's last move, and give the fields of its row."""
    game = table.game
    game.version += 1
    game.last_move = {"number": game.version, "seat": seat, "time": facts.time, "events": events}
    if sender:
        game.seen_at = timezone.now()
    schedule_bots(table)
    return {
        "game_id": game.pk,
        "number": game.version,
        "seat": seat,
        "user_id": sender.user.pk if sender else None,
        "key": sender.key if sender else "",
        "action": action,
        "facts": {"time": facts.time, "found": facts.found},
        "events": events,
        "played_at": datetime.fromtimestamp(facts.time, UTC),
    }


def _announce(table: Table) -> None:
    table.announce()
    transaction.on_commit(metrics.MOVES.labels(table.game.kind).inc)
