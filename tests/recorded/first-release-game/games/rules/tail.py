"""Tail: name a word that starts with the last one's final letter. The first to the goal wins."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, TypeAdapter

from games.rules.contract import (
    Facts,
    Illegal,
    Json,
    Model,
    Need,
    Outcome,
    Resign,
    Rules,
    Step,
    Viewer,
)
from games.rules.contract import gettext_noop as _
from games.rules.draws import Draws


class Options(Model):
    goal: int = Field(20, ge=5, le=100, title=_("Letters to win"))


class Say(Model):
    type: Literal["say"]
    word: Annotated[str, StringConstraints(pattern=r"^[A-Za-z]{2,30}$", to_lower=True)]


class State(Model):
    goal: int
    letter: str
    turn: int = 0
    scores: tuple[int, ...] = (0, 0)
    winner: int | None = None


class Tail(Rules[Options, State]):
    min_seats = max_seats = 2
    options_model = Options
    state_model = State
    actions = TypeAdapter(Annotated[Say | Resign, Field(discriminator="type")])

    def setup(
        self, options: Options, teams: Sequence[int | None], material: Json, draws: Draws
    ) -> State:
        return State(goal=options.goal, letter=draws.shuffled("abcdemprst")[0])

    def needs(self, state: State, seat: int, action: Any) -> Sequence[Need]:
        return [Need("is_word", {"word": action.word})] if isinstance(action, Say) else []

    def apply(self, state: State, seat: int, action: Any, facts: Facts) -> Step[State]:
        if not isinstance(action, Say):  # They resigned, or their clock ran out.
            lost = state.but(winner=1 - seat)
            return Step(lost, [{"type": "lost", "seat": seat}])
        if seat != state.turn:
            raise Illegal("not_your_turn", _("It is not your turn."))
        if not (action.word.startswith(state.letter) and facts.found["is_word"]):
            message = _("Name a word that starts with %(letter)s.")
            raise Illegal("no_fit", message, letter=state.letter.upper())
        scores = list(state.scores)
        scores[seat] += len(action.word)
        after = State(
            goal=state.goal,
            letter=action.word[-1],
            turn=1 - seat,
            scores=tuple(scores),
            winner=seat if scores[seat] >= state.goal else None,
        )
        return Step(after, [{"type": "said", "seat": seat, "word": action.word}])

    def view(self, state: State, viewer: Viewer) -> Json:
        return state.model_dump(mode="json")  # Tail has no secrets.

    def view_event(self, state: State, event: Json, viewer: Viewer) -> Json:
        return event

    def waiting_on(self, state: State) -> Sequence[int]:
        return [state.turn] if state.winner is None else []

    def outcome(self, state: State) -> Outcome | None:
        if state.winner is None:
            return None
        return Outcome(ranks=(1, 2) if state.winner == 0 else (2, 1), scores=state.scores)
