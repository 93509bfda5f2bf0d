"""How a round of PWUCA ends and the next begins."""

from typing import Any

from games.rules.contract import Json, Step
from games.rules.pwuca.model import PENALTY_LETTERS, State


def penalise(state: State, seat: int, reason: str, cause: Json, **details: Any) -> Step[State]:
    """Give `seat` its next letter, and let the next survivor after the opener open."""
    penalties = list(state.penalties)
    penalties[seat] += 1
    is_out = penalties[seat] >= state.options.penalty_letters
    event = {
        "type": "penalty",
        "round": state.round,
        "seat": seat,
        "reason": reason,
        "letter": PENALTY_LETTERS[penalties[seat] - 1],
        "out": is_out,
        "fragment": state.fragment,
        "defender": None if state.challenger is None else state.last_player,
        "word": None,
        "verdict": None,
        "example": None,
        **details,
    }
    out = (*state.out, seat) if is_out else state.out
    state = state.but(penalties=tuple(penalties), out=out)
    return Step(_new_round(state, state.next_after(state.opener), event), [cause, event])


def leave(state: State, seat: int) -> Step[State]:
    """Take `seat` out. A round that rests on its letter or its challenge starts again."""
    resigned = {"type": "resign", "round": state.round, "seat": seat}
    state = state.but(out=(*state.out, seat))
    if len(state.survivors) == 1:
        return Step(state.but(challenger=None, last_round=None), [resigned])
    if seat in (state.last_player, state.challenger):
        restart = {"type": "restart", "round": state.round, "seat": seat}
        opener = state.next_after(state.opener) if state.opener in state.out else state.opener
        return Step(_new_round(state, opener, restart), [resigned, restart])
    if seat != state.turn:
        return Step(state, [resigned], changes_position=False, restarts_clock=False)
    turn = state.next_after(seat)
    opener = state.opener if state.fragment else turn
    was_waited_on = state.challenger is None
    state = state.but(turn=turn, opener=opener)
    return Step(state, [resigned], changes_position=was_waited_on, restarts_clock=was_waited_on)


def _new_round(state: State, opener: int, ending: Json) -> State:
    cleared = {"fragment": "", "last_player": None, "last_side": None, "challenger": None}
    return state.but(
        round=state.round + 1, opener=opener, turn=opener, last_round=ending, **cleared
    )
