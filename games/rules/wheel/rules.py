"""The rules of Word Wheel: alone for as long as one likes, or as a race."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from games.rules.contract import (
    Facts,
    Illegal,
    Json,
    Need,
    Outcome,
    Resign,
    Rules,
    Step,
    Timeout,
    Viewer,
)
from games.rules.contract import gettext_noop as _
from games.rules.draws import Draws
from games.rules.wheel import rounds, views
from games.rules.wheel.letters import answer_key, tiles_of
from games.rules.wheel.model import (
    Action,
    Answer,
    ChooseClues,
    ChooseTopic,
    Flip,
    Options,
    Player,
    Round,
    Spin,
    State,
    StateV2,
    Topic,
)

_NO_CARD = {
    "outage": _(
        "The dictionary is not answering, and these words have no written clue. "
        "Your total is safe: spin again in a moment, or choose another topic."
    ),
    "no_written_clues": _(
        "The words left in this topic have no written clue. "
        "Allow dictionary definitions, or choose another topic."
    ),
}


class Wheel(Rules[Options, State]):
    """The material is `topics` (see `Topic`), the first `topic`, if any, and the `host` seat."""

    min_seats = 1
    max_seats = 8
    options_model = Options
    state_model = State
    actions = TypeAdapter(Action)

    def setup(
        self, options: Options, teams: Sequence[int | None], material: Json, draws: Draws
    ) -> State:
        topics = tuple(Topic(**topic, left=topic["size"]) for topic in material["topics"])
        is_race = len(teams) > 1
        state = State(
            seed=draws.seed,
            written_only=options.written_only,
            topics=topics,
            topic=material["topic"] or (draws.choice(topics).slug if is_race else None),
            host=material["host"] if is_race else 0,
            players=(Player(),) * len(teams),
        )
        if state.topic:
            _playable_topic(state, state.topic)
        return state

    def needs(self, state: State, seat: int, action: Any) -> Sequence[Need]:
        _check(state, seat, action)
        need = next_word_need(state)
        return [need] if need and _spins(state, action) else []

    def apply(self, state: State, seat: int, action: Any, facts: Facts) -> Step[State]:
        _check(state, seat, action)
        match action:
            case Resign():
                return rounds.resign(state, seat)
            case ChooseTopic():
                name = _playable_topic(state, action.topic).name
                chosen = state.but(topic=action.topic, just_exhausted=None)
                return rounds.aside(chosen, {"type": "topic", "seat": seat, "topic": name})
            case ChooseClues():
                change = {"written_only": action.written_only}
                event = {"type": "clues", "seat": seat, **change}
                return rounds.aside(state.model_copy(update=change), event)
        if _spins(state, action):
            return _spin(state, seat, action, facts)
        current = round_in_play(state, seat)
        match action:
            case Flip():
                return rounds.flip(state, current, seat, action.index)
            case Answer() if state.is_right(current, action.word):
                return rounds.settle(state, current, seat, "right", action.word)
            case Answer():
                return rounds.settle(state, current, seat, "wrong", action.word)
            case _:
                return rounds.settle(state, current, seat, "timeout")

    def view(self, state: State, viewer: Viewer) -> Json:
        return views.view(state, viewer)

    def view_event(self, state: State, event: Json, viewer: Viewer) -> Json:
        return views.view_event(state, event, viewer)

    def waiting_on(self, state: State) -> Sequence[int]:
        if state.is_over:
            return []
        if current := state.open_round:
            return [seat for seat in state.active if current.hands[seat].result is None]
        return state.active

    def outcome(self, state: State) -> Outcome | None:
        if not state.is_over:
            return None
        totals = tuple(player.total for player in state.players)
        if not state.is_race:
            rank = 1 if state.players[0].right else 2
            return Outcome((rank,), totals, void=state.round is None)
        # Whoever stays beats whoever left, and a later leaver beats an earlier one.
        standings = [
            (0, state.resigned.index(seat)) if seat in state.resigned else (1, total)
            for seat, total in enumerate(totals)
        ]
        ranks = tuple(1 + sum(other > own for other in standings) for own in standings)
        return Outcome(ranks, totals, void=state.round is None and not state.resigned)

    def clock_seconds(self, state: State, table_seconds: int | None) -> int | None:
        return table_seconds if state.is_race or state.open_round else None


class WheelV2(Wheel):
    """Word lists are played as they were written, and somebody in the race is always its host.

    The material may name the slugs of `lists` and `own_lists` (see `StateV2`).
    """

    version = 2
    state_model: type[State] = StateV2

    def setup(
        self, options: Options, teams: Sequence[int | None], material: Json, draws: Draws
    ) -> State:
        first = super().setup(options, teams, material | {"host": material["host"] or 0}, draws)
        lists = {name: material.get(name, ()) for name in ("lists", "own_lists")}
        return StateV2(**dict(first), **lists)

    def apply(self, state: State, seat: int, action: Any, facts: Facts) -> Step[State]:
        step = super().apply(state, seat, action, facts)
        after = step.state
        if after.host in after.resigned and not after.is_over:
            return replace(step, state=after.but(host=after.active[0]))
        return step

    def view(self, state: State, viewer: Viewer) -> Json:
        lists = state.lists if isinstance(state, StateV2) else ()
        counts = state.round is not None and state.round.topic in lists
        return super().view(state, viewer) | {"accents_count": counts}


def next_word_need(state: State) -> Need | None:
    """What the next spin will ask for: the arguments of `dealer.Deck`, and the topic's source."""
    topic = state.find_topic(state.topic)
    if topic is None:
        return None
    return Need(
        "word",
        {
            "source": topic.source,
            "seed": f"{state.seed}:{topic.slug}",
            "used": list(state.used),
            "written_only": state.written_only,
            **state.list_params(topic),
        },
    )


def _spins(state: State, action: Any) -> bool:
    """Whether the action spins the wheel. A time-out between words does, so a race moves on."""
    return isinstance(action, Spin | Timeout) and not state.open_round


def _spin(state: State, seat: int, action: Spin | Timeout, facts: Facts) -> Step[State]:
    topic = state.find_topic(state.topic)
    if topic is None:
        return Step(state, changes_position=False)
    dealt = facts.found["word"]
    if not dealt["problem"]:
        return rounds.start_round(state, seat, topic, dealt)
    if isinstance(action, Timeout):
        return Step(state, changes_position=False)
    raise Illegal(dealt["problem"], _NO_CARD[dealt["problem"]])


def _check(state: State, seat: int, action: Any) -> None:
    if seat in state.resigned:
        raise Illegal("out", _("You are out of this game, but you can stay and watch."))
    match action:
        case ChooseTopic() | ChooseClues() if seat != state.host:
            raise Illegal("not_host", _("The host chooses the topic and the clues."))
        case ChooseTopic() if state.is_race and state.round:
            raise Illegal("race_started", _("A race keeps its topic once the wheel has spun."))
        case Spin() if state.open_round:
            raise Illegal("round_open", _("The wheel waits until this word is over."))
        case Spin() if state.topic is None:
            raise Illegal("no_topic", _("Choose a topic first."))
        case Flip():
            if not 0 <= action.index < len(tiles_of(round_in_play(state, seat).card.word)):
                raise Illegal("no_such_tile", _("There is no such tile."))
        case Answer():
            round_in_play(state, seat)
            if not answer_key(action.word):
                raise Illegal("empty_answer", _("Type your answer first."))


def round_in_play(state: State, seat: int) -> Round:
    current = state.open_round
    if current is None:
        raise Illegal("no_round", _("Spin the wheel first."))
    if current.hands[seat].result is not None:
        raise Illegal("already_answered", _("You are done with this word. Wait for the others."))
    return current


def _playable_topic(state: State, slug: str) -> Topic:
    topic = state.find_topic(slug)
    if topic is None:
        raise Illegal("unknown_topic", _("There is no such topic. Choose one from the menu."))
    if not topic.left:
        raise Illegal("topic_exhausted", _("That topic has no words left. Choose another."))
    return topic
