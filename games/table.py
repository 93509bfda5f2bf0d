"""A game as loaded for a move or a push, and what each viewer is told of it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refusal
from accounts.sockets.hub import publish
from games.kinds import KINDS
from games.kinds.base import Kind
from games.models import Game, Seat
from games.rules.contract import AnyRules, Json, Viewer
from games.rules.engine import TABLE_ACTIONS


def no_such_game() -> Refusal:
    return Refusal("unknown_game", _("This game does not exist, or it is private."), 404)


def group_of(game_id: str) -> str:
    return f"game.{game_id}"


@dataclass
class Table:
    game: Game
    seats: list[Seat]

    @classmethod
    def load(cls, game_id: str) -> "Table":
        games = Game.objects.defer("material")
        game = games.filter(pk=game_id).first() if game_id.isalnum() else None
        if game is None:
            raise no_such_game()
        return cls(game, list(game.seats.all()))

    def locked(self) -> "Table":
        """The table as it is now, locked until the transaction ends."""
        game = Game.objects.select_for_update().defer("material").get(pk=self.game.pk)
        if (game.version, game.revision) != (self.game.version, self.game.revision):
            return Table(game, list(game.seats.all()))
        unchanged = Table(game, self.seats)
        unchanged.state = self.state
        return unchanged

    @property
    def kind(self) -> Kind:
        return KINDS[self.game.kind]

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
        publish(group_of(self.game.pk), self.position().as_json())

    def position(self) -> "Position":
        game = self.game
        public = {
            "id": game.pk,
            "game": game.kind,
            "mode": game.mode,
            "version": game.version,
            "status": game.status,
            "waiting_on": game.waiting_on,
            "rated": game.is_rated,
            "seats": [
                {
                    "name": s.name,
                    "team": s.team,
                    "rank": s.rank,
                    "score": s.score,
                    "bot": s.bot_level,
                }
                for s in self.seats
            ],
            "clock": {
                "turn_seconds": game.turn_seconds,
                "turn_started_at": _epoch(game.turn_started_at),
                "deadline": _epoch(game.deadline),
                "paused_at": _epoch(game.paused_at),
            },
            "warning": game.warning,
        }
        holders = [seat.user_id for seat in self.seats]
        return Position(
            public, holders, game.rules_version, game.revision, game.state, game.last_move
        )

    def snapshot(self, user_id: int | None, seat: int | None = None) -> Json:
        position = self.position()
        return position.snapshot(position.seats_of(user_id), seat)


@dataclass
class Position:
    """What one process sends the others after a move. It holds secrets; snapshots do not."""

    public: Json
    holders: list[int | None]
    rules_version: int
    revision: int
    raw_state: Json
    last_move: Json | None

    def as_json(self) -> Json:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @property
    def stamp(self) -> tuple[int, int]:
        return self.public["version"], self.revision

    @cached_property
    def rules(self) -> AnyRules:
        return KINDS[self.public["game"]].rules_of(self.rules_version)

    @cached_property
    def state(self) -> Any:
        return self.rules.state_model.model_validate(self.raw_state)

    def seats_of(self, user_id: int | None) -> tuple[int, ...]:
        return tuple(
            seat for seat, holder in enumerate(self.holders) if holder and holder == user_id
        )

    def snapshot(self, my_seats: tuple[int, ...], seat: int | None) -> Json:
        """The view is that of `seat` if it is one of `my_seats`, or else of the natural one."""
        if seat not in my_seats:
            seat = natural_seat(my_seats, self.public["waiting_on"])
        viewer = Viewer(seat)
        return self.public | {
            "my_seats": list(my_seats),
            "seat": seat,
            "view": self.rules.view(self.state, viewer),
            "last_move": self.last_move
            and view_move(self.rules, self.state, self.last_move, viewer),
        }


def natural_seat(my_seats: tuple[int, ...] | list[int], waiting_on: list[int]) -> int | None:
    """Of several seats at one keyboard, the one whose turn it is."""
    return next(
        (seat for seat in waiting_on if seat in my_seats), my_seats[0] if my_seats else None
    )


def view_move(rules: AnyRules, latest_state: Any, move: Json, viewer: Viewer) -> Json:
    """`move` has `number`, `seat`, `time` and `events`. Its action and facts never go out."""
    seen = (
        event if event["type"] in TABLE_ACTIONS else rules.view_event(latest_state, event, viewer)
        for event in move["events"]
    )
    return move | {"events": [event for event in seen if event is not None]}


def _epoch(time: datetime | None) -> float | None:
    return None if time is None else time.timestamp()
