"""A game's past in the form that its review reads."""

from collections.abc import Sequence

from games.rules.contract import Json
from games.rules.pwuca.model import State


def record_of(states: Sequence[State], events: Sequence[Sequence[Json]]) -> Json:
    """`states` has the first state and the one after each move, and `events` each move's events."""
    steps = [
        {
            "move": number,
            "round": state.round,
            "players": len(state.survivors),
            "fragment": state.fragment,
            "turn": state.turn,
            "is_challenged": state.challenger is not None,
            "events": own,
        }
        for number, (state, told) in enumerate(zip(states, events, strict=False), 1)
        # The table's events, such as a pause, belong to no round.
        if (own := [event for event in told if "round" in event])
    ]
    return {"options": states[0].options.model_dump(), "steps": steps}
