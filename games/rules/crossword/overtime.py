"""What overtime costs. It is paid as the game ends, so it can change the winner."""

from collections.abc import Sequence

from games.rules.contract import Step
from games.rules.crossword.model import State

POINTS_A_MINUTE = 10


def charge(step: Step[State], minutes: Sequence[int]) -> Step[State]:
    state, events = step.state, list(step.events)
    for seat in state.order:
        if loss := -POINTS_A_MINUTE * minutes[seat]:
            state = state.with_points(seat, loss)
            events.append(
                {
                    "type": "time_penalty",
                    "turn": state.turn_number,
                    "seat": seat,
                    "rack": "".join(sorted(state.racks[seat])),
                    "score": loss,
                    "total": state.scores[seat],
                }
            )
    return Step(state, events)
