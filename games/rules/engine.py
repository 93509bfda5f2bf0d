"""Drives any game's rules from JSON: reading actions, and replaying stored moves."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import Any

from pydantic import ValidationError

from games.rules.contract import AnyRules, Facts, Illegal, Join, Json, Step, Timeout, gettext_noop

SERVER_ACTIONS: dict[str, type[Timeout | Join]] = {"timeout": Timeout, "join": Join}

TABLE_ACTIONS = frozenset(
    {"pause", "resume", "warn", "vote_absent", "hand_over", "remove_from_table", "abort"}
)
"""Moves that concern the table. They are stored like any other, and the rules never see them."""


class Unreadable(Illegal):
    """Input of the wrong shape, as opposed to a readable action that the position forbids."""

    @classmethod
    def because(cls, code: str, error: ValidationError) -> "Unreadable":
        first = error.errors(include_url=False, include_input=False)[0]
        where = ".".join(str(part) for part in first["loc"])
        detail = f"{where}: {first['msg']}" if where else first["msg"]
        return cls(code, gettext_noop("That could not be read (%(detail)s)."), detail=detail[:200])


def read_action(rules: AnyRules, raw: object) -> Any:
    """A player's action as a model."""
    try:
        return rules.actions.validate_python(raw)
    except ValidationError as error:
        raise Unreadable.because("bad_action", error) from None


def read_options(rules: AnyRules, raw: object) -> Any:
    """Options as a model. A model's own validator may raise `Illegal` to give a reason."""
    try:
        return rules.options_model.model_validate(raw)
    except ValidationError as error:
        raise Unreadable.because("bad_options", error) from None


def read_stored_action(rules: AnyRules, raw: Json) -> Any:
    """An action from a trusted source, which may be one that only the server sends."""
    if model := SERVER_ACTIONS.get(raw["type"]):
        return model.model_validate(raw)
    return read_action(rules, raw)


def apply(rules: AnyRules, state: Any, seat: int, action: Any, facts: Facts) -> Step[Any]:
    """The rules' step. If it ends the game, the overdrawn among the fact `banks` are charged."""
    step = rules.apply(state, seat, action, facts)
    minutes = [ceil(max(0, -bank) / 60) for bank in facts.found.get("banks", ())]
    if any(minutes) and rules.outcome(step.state):
        return rules.charge_overtime(step, minutes)
    return step


def replay(
    rules: AnyRules, state: Any, moves: Iterable[tuple[int | None, Json, Facts]]
) -> Iterator[Any]:
    """The state after each (seat, action, facts), starting from `state`."""
    for seat, action, facts in moves:
        if seat is not None and action["type"] not in TABLE_ACTIONS:
            state = apply(rules, state, seat, read_stored_action(rules, action), facts).state
        yield state
