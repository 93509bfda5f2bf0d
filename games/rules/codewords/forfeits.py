"""Version 2 of Codewords, in which leaving spares nobody a loss."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from games.rules.codewords import seats
from games.rules.codewords.model import State
from games.rules.codewords.rules import Codewords
from games.rules.contract import Facts, Need, Outcome, Resign, Step


class CodewordsWithForfeits(Codewords):
    version = 2

    def needs(self, state: State, seat: int, action: Any) -> Sequence[Need]:
        if isinstance(action, Resign) and len(mates := _mates(state, seat)) == 1:
            return [Need("may_wait", {"seat": mates[0]})]
        return super().needs(state, seat, action)

    def apply(self, state: State, seat: int, action: Any, facts: Facts) -> Step[State]:
        if isinstance(action, Resign) and seat not in state.gone:
            mates = _mates(state, seat)
            if not mates or (len(mates) == 1 and not facts.found["may_wait"]):
                return seats.forfeit(state, seat)
        return super().apply(state, seat, action, facts)

    def outcome(self, state: State) -> Outcome | None:
        outcome = super().outcome(state)
        if outcome is None or outcome.void:
            return outcome
        ranks = (2 if seat in state.gone else rank for seat, rank in enumerate(outcome.ranks))
        return replace(outcome, ranks=tuple(ranks))


def _mates(state: State, seat: int) -> list[int]:
    return [other for other in state.players(state.teams[seat]) if other != seat]
