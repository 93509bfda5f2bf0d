"""A game as loaded for a move or a push."""

import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.kinds import stored_kind
from games.kinds.base import Kind
from games.models import Game, Seat
from games.rules.contract import AnyRules, Json
from games.tables.positions import Position
from pwuca_core.prepared import Query, Update
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import publish

_GAMES = Game.objects.defer("material")
_GAME = Query(lambda pk: _GAMES.filter(pk=pk))
_LOCKED_GAME = Query(lambda pk: _GAMES.select_for_update(no_key=True).filter(pk=pk))
_SEATS = Query(lambda game: Seat.objects.filter(game=game))
_OFTEN_CHANGED = [
    *("state", "status", "version", "position_version", "waiting_on", "last_move", "is_rated"),
    *("bot_due_at", "banks"),
    *("turn_started_at", "deadline", "held_until", "paused_at", "warning", "seen_at", "ended_at"),
]
save_game = Update(Game, _OFTEN_CHANGED)


def no_such_game() -> Refusal:
    return Refusal("unknown_game", _("This game does not exist, or it is private."), 404)


def group_of(game_id: str) -> str:
    return f"game.{game_id}"


@dataclass
class Table:
    game: Game
    seats: list[Seat]

    def __post_init__(self) -> None:
        self._as_read = save_game.others(self.game)

    @classmethod
    def load(cls, game_id: str) -> "Table":
        game = _GAME.first(pk=game_id) if game_id.isalnum() else None
        if game is None:
            raise no_such_game()
        return cls(game, _seats_at(game))

    def locked(self) -> "Table":
        """The table as it is now, locked until the transaction ends."""
        game = _LOCKED_GAME.first(pk=self.game.pk)
        if game is None:
            raise no_such_game()
        if (game.version, game.revision) != self.stamp:
            return Table(game, _seats_at(game))
        unchanged = Table(game, self.seats)
        unchanged.state = self.state
        return unchanged

    def copy(self) -> "Table":
        """A table whose game and state can be replaced while others read this one."""
        table = copy.copy(self)
        table.game = copy.copy(self.game)
        return table

    @property
    def stamp(self) -> tuple[int, int]:
        return self.game.version, self.game.revision

    def save_game(self) -> None:
        """Store every change to `game`. The caller holds the lock."""
        save_game(self.game, self._as_read)

    @property
    def kind(self) -> Kind:
        return stored_kind(self.game.kind)

    @property
    def rules(self) -> AnyRules:
        return self.kind.rules_of(self.game.rules_version)

    @cached_property
    def state(self) -> Any:
        return self.rules.state_model.model_validate(self.game.state)

    def seats_of(self, user_id: int | None) -> list[int]:
        return [seat.number for seat in self.seats if user_id and seat.user_id == user_id]

    def former_seat(self, user: User) -> int | None:
        return self.game.admissions.filter(user=user).values_list("former_seat", flat=True).first()

    def bots_to_act(self) -> list[int]:
        game = self.game
        if game.paused_at or not game.is_playing or not any(s.bot_level for s in self.seats):
            return []
        seats = self.kind.bots_to_act(self.state, game.waiting_on)
        return [seat for seat in seats if self.seats[seat].bot_level]

    def announce(self) -> None:
        publish(group_of(self.game.pk), self.position())

    def position(self) -> Position:
        game = self.game
        public = {
            "id": game.pk,
            "game": game.kind,
            "mode": game.mode,
            "version": game.version,
            "status": game.status,
            "waiting_on": game.waiting_on,
            "rated": game.is_rated,
            "annulled": game.is_annulled,
            "seats": [
                {
                    "name": s.name,
                    "team": s.team,
                    "rank": s.rank,
                    "score": s.score,
                    "bot": s.bot_level,
                    "face": s.face,
                }
                for s in self.seats
            ],
            "clock": {
                **vars(game.clock),
                "slow": game.clock.is_slow,
                "banks": game.banks,
                "turn_started_at": _epoch(game.turn_started_at),
                "deadline": _epoch(game.deadline),
                "paused_at": _epoch(game.paused_at),
            },
            "warning": game.warning,
        }
        holders = [seat.user_id for seat in self.seats]
        position = Position(
            public, holders, game.rules_version, game.revision, game.state, game.last_move
        )
        if "state" in vars(self):
            position.state = self.state  # Spares reading it again.
        return position

    def snapshot(self, user_id: int | None, seat: int | None = None) -> Json:
        position = self.position()
        return position.snapshot(position.seats_of(user_id), seat)


def _seats_at(game: Game) -> list[Seat]:
    seats = _SEATS.all(game=game.pk)
    for seat in seats:
        Seat.game.field.set_cached_value(seat, game)
    return seats


def _epoch(time: datetime | None) -> float | None:
    return None if time is None else time.timestamp()
