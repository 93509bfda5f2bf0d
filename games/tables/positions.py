"""A game at one moment, and what each viewer is told of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic_core import to_json

from games.kinds import KINDS
from games.rules.contract import AnyRules, Json, Viewer
from games.rules.engine import TABLE_ACTIONS


@dataclass
class Position:
    """A game at one moment, as processes send it to each other. Unlike a snapshot, it is secret."""

    public: Json
    holders: list[int | None]
    rules_version: int
    revision: int
    raw_state: Json
    last_move: Json | None
    earlier_moves: Sequence[Json] = ()
    """Those before it that had no push of their own."""

    def as_json(self) -> Json:
        return {
            name: getattr(self, name)
            for name in self.__dataclass_fields__
            if name != "earlier_moves"
        }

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
        last_move = self.last_move and view_move(self.rules, self.state, self.last_move, viewer)
        seen: Json = {"view": self.rules.view(self.state, viewer), "last_move": last_move}
        if self.earlier_moves:
            seen["earlier_moves"] = [
                view_move(self.rules, self.state, move, viewer) for move in self.earlier_moves
            ]
        whose = {"my_seats": list(my_seats), "seat": seat, "rules_version": self.rules_version}
        return self.public | whose | seen

    def message(self, my_seats: tuple[int, ...], seat: int | None) -> str:
        """`snapshot` as a socket sends it."""
        return to_json({"type": "snapshot"} | self.snapshot(my_seats, seat)).decode()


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
