"""The rules of Crossword Builder."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import TypeAdapter

from games.rules.contract import Facts, Illegal, Json, Need, Outcome, Rules, Step, Timeout, Viewer
from games.rules.contract import gettext_noop as _
from games.rules.crossword import checks, overtime, turns, views
from games.rules.crossword.board import Equipment
from games.rules.crossword.model import Action, Challenge, Exchange, Pass, Play, State
from games.rules.crossword.options import Options
from games.rules.draws import Draws


class Crossword(Rules[Options, State]):
    """Its one need, `verdicts`, asks for a `word` and `valid` for each of `words`."""

    min_seats = 2
    max_seats = 4
    options_model = Options
    state_model = State
    actions = TypeAdapter(Action)

    def setup(
        self, options: Options, teams: Sequence[int | None], material: Json, draws: Draws
    ) -> State:
        """`material` may hold a `list_version`, with its `lexicon` if it is one's edition.

        It may hold the `equipment` too, so that a replay outlives a change to a language's tiles.
        """
        if options.seed:
            draws = Draws(options.seed)
        dealt, seats = material.get("equipment"), len(teams)
        equipment = Equipment.model_validate(dealt) if dealt else options.equipment()
        size = equipment.rack_size
        order = tuple(draws.shuffled(range(seats)))
        bag = "".join(draws.shuffled(equipment.tiles.all_tiles()))
        if len(bag) < seats * size:
            raise Illegal(
                "too_few_tiles",
                _("%(players)s racks take %(needed)s tiles, but there are only %(count)s."),
                players=seats,
                needed=seats * size,
                count=len(bag),
            )
        return State(
            equipment=equipment,
            dictionary=options.dictionary,
            word_list=material.get("list_version", options.word_list),
            lexicon=material.get("lexicon", ""),
            language=options.language,
            challenge_rule=options.challenge_rule,
            seed=draws.seed,
            seed_chosen=bool(options.seed),
            order=order,
            turn=order[0],
            board=equipment.empty_board(),
            bag=bag[seats * size :],
            racks=tuple(bag[order.index(seat) * size :][:size] for seat in range(seats)),
            scores=(0,) * seats,
        )

    def needs(self, state: State, seat: int, action: Any) -> Sequence[Need]:
        checks.check(state, seat, action)
        if isinstance(action, Play):
            words = checks.laid(state, seat, action).words
            if state.dictionary != "challenge":
                return [_verdicts_on(state, (word.text for word in words))]
        if isinstance(action, Challenge) and state.open_play:
            return [_verdicts_on(state, checks.challenged_words(state.open_play, action))]
        return []

    def apply(self, state: State, seat: int, action: Any, facts: Facts) -> Step[State]:
        checks.check(state, seat, action)
        match action:
            case Play():
                laid = checks.laid(state, seat, action)
                verdicts = [] if state.dictionary == "challenge" else facts.found["verdicts"]
                if state.dictionary == "checked":
                    _refuse_unlisted(verdicts)
                return turns.play(state, seat, laid, verdicts)
            case Exchange():
                return turns.exchange(state, seat, action.letters)
            case Pass() | Timeout():
                return turns.pass_turn(state, seat, timed_out=isinstance(action, Timeout))
            case Challenge() if state.open_play:
                return turns.challenge(state, seat, state.open_play, facts.found["verdicts"])
            case _:
                return turns.resign(state, seat)

    def charge_overtime(self, step: Step[State], minutes: Sequence[int]) -> Step[State]:
        return overtime.charge(step, minutes)

    def view(self, state: State, viewer: Viewer) -> Json:
        return views.view(state, viewer)

    def view_event(self, state: State, event: Json, viewer: Viewer) -> Json:
        return views.view_event(state, event, viewer)

    def waiting_on(self, state: State) -> Sequence[int]:
        return [] if state.ending else [state.turn]

    def outcome(self, state: State) -> Outcome | None:
        if not state.ending:
            return None
        seats = len(state.scores)
        ranks = [
            seats - state.resigned.index(seat)
            if seat in state.resigned
            else 1 + sum(state.scores[other] > state.scores[seat] for other in state.players)
            for seat in range(seats)
        ]
        return Outcome(tuple(ranks), state.scores)


def _verdicts_on(state: State, words: Iterable[str]) -> Need:
    distinct = list(dict.fromkeys(word.lower() for word in words))
    letters = "".join(state.equipment.tiles.letters)
    judge = {"word_list": state.word_list, "letters": letters, "language": state.language}
    return Need("verdicts", {"words": distinct, **judge})


def _refuse_unlisted(verdicts: Sequence[Json]) -> None:
    if unlisted := [verdict["word"].upper() for verdict in verdicts if not verdict["valid"]]:
        raise Illegal(
            "not_a_word", _("Not in the word list: %(words)s."), words=", ".join(unlisted)
        )
