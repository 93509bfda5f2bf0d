"""What a host, a moderator or the server does to a game. Callers check who may.

A `stand_in` is someone who acts in the host's place, and is named in the log.
"""

import contextlib

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.notices import notify
from games.kinds.base import Player
from games.models import Game, Seat
from games.play import pace
from games.play.moves import check_open, make_move
from games.play.recording import end, record_step
from games.play.signatures import record_signed
from games.play.starting import new_seat
from games.rules.contract import Facts, Join, Json, Resign, Timeout
from games.tables.options import check_bot
from games.tables.rule_errors import rules_refusals
from games.tables.table import Table
from pwuca_core.locks import lock
from pwuca_core.refusals import Refusal

_PUSHED_AT_ONCE = 10


@transaction.atomic
def set_paused(game_id: str, is_paused: bool, stand_in: User | None = None) -> None:
    table = Table.load(game_id).locked()
    game, now = table.game, timezone.now()
    check_open(game, is_leaving=True)
    if game.is_rated:
        raise Refusal("rated", _("A rated game cannot be paused."), 409)
    if is_paused and not game.paused_at:
        game.paused_at, game.warning = now, None
        record_signed(table, {"type": "pause"}, stand_in)
    elif game.paused_at and not is_paused:
        pause, game.paused_at = now - game.paused_at, None
        game.turn_started_at += pause
        game.deadline = game.deadline and game.deadline + pause
        record_signed(table, {"type": "resume"}, stand_in)


@transaction.atomic
def abort(game_id: str, cause: str, stand_in: User | None = None) -> None:
    table = Table.load(game_id).locked()
    if table.game.is_playing:
        end(table, None)
        record_signed(table, {"type": "abort", "cause": cause}, stand_in)


def may_move_on(table: Table, user: User) -> bool:
    """For whoever is in charge. One who plays could cut rivals short, unless that was agreed."""
    game = table.game
    is_paced = table.kind.is_host_paced(table.state)
    return not game.is_rated and is_paced is not None and (is_paced or not table.seats_of(user.pk))


def move_on(table: Table, version: int) -> None:
    """Time out everyone who is waited on, unless the position has changed since `version`."""
    check_open(table.game)
    for seat in list(table.game.waiting_on):

        def is_due(table: Table, seat: int = seat) -> bool:
            return table.game.position_version <= version and seat in table.game.waiting_on

        table = make_move(table, seat, Timeout(type="timeout"), is_due, is_patient=True)


def withdraw(game_id: str, user: User) -> None:
    """Resign whatever `user` still plays in the game."""
    table = Table.load(game_id)
    for seat in table.seats_of(user.pk):
        with contextlib.suppress(Refusal):  # They are out already, or the game is over.
            table = make_move(table, seat, Resign(type="resign"), lambda _table: True)


def remove(game_id: str, user: User, stand_in: User | None = None) -> None:
    """As `withdraw`, but the log says that they were removed."""
    table = Table.load(game_id)
    for seat in table.seats_of(user.pk):
        with contextlib.suppress(Refusal), transaction.atomic():
            force_out(table.locked(), seat, "host", stand_in)


def force_out(table: Table, seat: int, cause: str, stand_in: User | None = None) -> Table:
    """Resign for `seat`, after a move that says why. The caller holds the table's lock."""
    check_open(table.game, is_leaving=True)
    action: Json = {"type": "remove_from_table", "target": seat, "cause": cause}
    record_signed(table, action, stand_in)
    return make_move(table, seat, Resign(type="resign"), lambda _table: True)


@transaction.atomic
def hand_over(
    game_id: str,
    seat_number: int,
    user: User | None,
    by: User | None = None,
    stand_in: User | None = None,
) -> None:
    """Give the seat of someone who has gone to someone who has had none, or to the computer."""
    table = Table.load(game_id).locked()
    check_open(table.game, is_leaving=True)
    _check_is_new(table, user, seat_number)
    if seat_number not in range(len(table.seats)):
        raise Refusal("unknown_seat", _("There is no such seat."), 404)
    seat = table.seats[seat_number]
    if table.game.is_rated:
        raise Refusal("rated", _("Seats cannot change hands in a rated game."), 409)
    if not seat.bot_level and not (by and seat.user_id == by.pk):
        _check_has_gone(seat)
    if seat.user:
        table.game.admissions.update_or_create(
            user=seat.user, defaults={"former_seat": seat_number}
        )
        if seat.user != by:
            notify(
                seat.user,
                gettext_noop(
                    "While you were away, your seat went to another. The host can give it back."
                ),
            )
    heir = Player(user, user.name) if user else _middling_bot(table)
    seat.user, seat.name, seat.bot_level = heir.user, heir.name, heir.bot_level
    seat.chosen_face = user.chosen_face if user else ""
    seat.save(update_fields=["user", "name", "bot_level", "chosen_face"])
    table.game.warning = None
    record_signed(table, {"type": "hand_over", "target": seat_number}, stand_in)


@transaction.atomic
def seat_latecomer(game_id: str, player: Player) -> None:
    table = Table.load(game_id).locked()
    game, rules = table.game, table.rules
    check_open(game)
    _check_is_new(table, player.user)
    if game.is_rated:
        raise Refusal("rated", _("Seats cannot change hands in a rated game."), 409)
    if not rules.takes_latecomers or len(table.seats) >= rules.max_seats:
        raise Refusal("no_seat", _("There is no seat to take in this game."), 409)
    seat = new_seat(game, len(table.seats), player)
    action, facts = Join(type="join", team=player.team), Facts(timezone.now().timestamp())
    with rules_refusals():
        step = rules.apply(table.state, seat.number, action, facts)
    seat.save()
    table.seats = [*table.seats, seat]
    record_step(table, seat.number, action.model_dump(), facts, step, None)


@transaction.atomic
def note_change(games: list[str]) -> None:
    """Push a change that was no move, such as a new name on a seat."""
    changed = Game.objects.playing().filter(pk__in=games)
    lock(changed)
    changed.update(revision=F("revision") + 1)
    # The heartbeat tells anyone who is at one of the others.
    for game_id in changed.order_by("-seen_at").values_list("pk", flat=True)[:_PUSHED_AT_ONCE]:
        Table.load(game_id).announce()


def _check_has_gone(seat: Seat) -> None:
    if seat.is_present:
        message = _("%(name)s is still at the table.")
    elif seat.user_id and pace.is_between_turns(seat):
        message = _("This game is played slowly, and %(name)s has not been away for long.")
    else:
        return
    raise Refusal("seat_in_use", message % {"name": seat.name}, 409)


def _middling_bot(table: Table) -> Player:
    level = 2 if len(table.kind.bot_levels) > 2 else 1
    check_bot(table.kind, table.game.options, level, table.rules)
    with rules_refusals():
        table.kind.check_bot_takeover(table.state)
    return Player.bot(level, taken=[seat.name for seat in table.seats])


def _check_is_new(table: Table, user: User | None, wanted: int | None = None) -> None:
    if user is None:
        return
    # One whose seat was handed over still knows its secrets, so may have only that one back.
    if table.seats_of(user.pk) or table.former_seat(user) not in (None, wanted):
        raise Refusal("already_seated", _("Nobody can have two seats in one game."), 409)
