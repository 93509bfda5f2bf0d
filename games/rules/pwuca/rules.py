"""The rules of PWUCA."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from dictionary.lexicon.languages import DEFAULT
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
from games.rules.engine import Unreadable
from games.rules.pwuca.model import (
    MAX_ANSWER_LENGTH,
    PENALTY_LETTERS,
    Action,
    Challenge,
    Concede,
    Defend,
    Letter,
    Options,
    Puzzle,
    Start,
    State,
    VariantAction,
    VariantOptions,
    VariantState,
)
from games.rules.pwuca.rounds import leave, penalise


class Pwuca(Rules[Options, State]):
    min_seats = 2
    max_seats = 8
    options_model = Options
    state_model = State
    actions = TypeAdapter(Action)

    def setup(
        self, options: Options, teams: Sequence[int | None], material: Json, draws: Draws
    ) -> State:
        puzzle = Puzzle.model_validate(material) if material else None
        seats = range(len(teams))
        order = tuple(seats if puzzle else draws.shuffled(seats))
        return State(
            options=options,
            order=order,
            penalties=(0,) * len(teams),
            opener=order[0],
            turn=order[0],
            fragment=puzzle.fragment if puzzle else "",
            last_player=order[-1] if puzzle else None,
            puzzle=puzzle,
        )

    def needs(self, state: State, seat: int, action: Any) -> Sequence[Need]:
        action = _folded(state, action)
        _check(state, seat, action)
        options = state.options
        if isinstance(action, Letter):
            word = _grown(state.fragment, action)
            # Here and not in `apply`, so that stored games with longer fragments still replay.
            if len(word) > MAX_ANSWER_LENGTH:
                raise Illegal(
                    "fragment_too_long",
                    _("A fragment can have at most %(count)s letters. Challenge it!"),
                    count=MAX_ANSWER_LENGTH,
                )
            if len(word) < options.min_length:
                return []
            return [Need("completes", {"word": word, "judge": options.dictionary})]
        if state.challenger is None or isinstance(action, Resign):
            return []
        example = Need(
            "example",
            {
                "fragment": state.fragment,
                "min_length": options.min_length,
                "judge": options.dictionary,
                "at_start": state.variant == "classic",
            },
        )
        if isinstance(action, Defend):
            return [Need("defends", {"word": action.word, "judge": options.dictionary}), example]
        return [example]

    def apply(self, state: State, seat: int, action: Any, facts: Facts) -> Step[State]:
        action = _folded(state, action)
        _check(state, seat, action)
        event = {"type": action.type, "round": state.round, "seat": seat}
        match action:
            case Letter():
                return _add_letter(state, seat, action, facts, event)
            case Challenge():
                challenged = state.but(challenger=seat)
                return Step(challenged, [event | {"defender": state.last_player}])
            case Defend():
                return _defend(state, seat, action.word, facts, event | {"word": action.word})
            case Concede() | Timeout():
                return penalise(state, seat, action.type, event, example=facts.found.get("example"))
            case _:
                return leave(state, seat)

    def view(self, state: State, viewer: Viewer) -> Json:
        public = state.model_dump(mode="json", exclude={"options", "opener", "own_list_version"})
        return public | {
            "penalties": [PENALTY_LETTERS[:count] for count in state.penalties],
            "letters": PENALTY_LETTERS[: state.options.penalty_letters],
            "min_length": state.options.min_length,
            "dictionary": state.options.dictionary,
        }

    def view_event(self, state: State, event: Json, viewer: Viewer) -> Json:
        return event

    def waiting_on(self, state: State) -> Sequence[int]:
        if len(state.survivors) == 1:
            return []
        if state.challenger is not None and state.last_player is not None:
            return [state.last_player]
        return [state.turn]

    def outcome(self, state: State) -> Outcome | None:
        if len(state.survivors) > 1:
            return None
        best_first = [*state.survivors, *reversed(state.out)]
        return Outcome(tuple(best_first.index(seat) + 1 for seat in range(len(best_first))))


class PwucaWithVariants(Pwuca):
    version = 2
    options_model = VariantOptions
    state_model = VariantState
    actions = TypeAdapter(VariantAction)

    def setup(
        self, options: Options, teams: Sequence[int | None], material: Json, draws: Draws
    ) -> State:
        version = material.get("list_version")
        start = Start.model_validate(material) if "fragment" in material else None
        puzzle = start.model_dump(exclude={"kind"}) if start else {}
        first = dict(super().setup(options, teams, puzzle, draws))
        is_puzzle = start and start.kind != "opening"
        return VariantState(
            **first | {"puzzle": start if is_puzzle else None}, own_list_version=version
        )

    def view(self, state: State, viewer: Viewer) -> Json:
        return super().view(state, viewer) | {
            "variant": state.variant,
            "language": state.language.code,
        }


def _folded(state: State, action: Any) -> Any:
    """With its letter or word as the language's lists spell it: CAFÉ is CAFE."""
    language = state.language
    if isinstance(action, Defend):
        return action.but(word=language.fold(action.word))
    if not isinstance(action, Letter):
        return action
    # English has no accents of its own to fold, so Ñ there is a player in the wrong game.
    letter = action.letter if language.code == DEFAULT else language.fold(action.letter)
    if len(letter) != 1 or not language.spells(letter):
        message = _("%(letter)s is not a letter of this game’s alphabet.")
        raise Unreadable("bad_action", message, letter=action.letter)
    return action.but(letter=letter)


def _check(state: State, seat: int, action: Any) -> None:
    if seat in state.out:
        raise Illegal("out", _("You are out of this game, but you can stay and watch."))
    if isinstance(action, Letter | Challenge) and state.challenger is not None:
        raise Illegal("challenge_open", _("Play has stopped until the challenge is answered."))
    if isinstance(action, Letter) and seat != state.turn:
        raise Illegal("not_your_turn", _("It is not your turn."))
    if isinstance(action, Letter):
        _check_variant(state, action)
    if isinstance(action, Challenge):
        if state.last_player is None:
            raise Illegal("nothing_to_challenge", _("There is no letter to challenge yet."))
        if seat == state.last_player:
            raise Illegal("own_letter", _("You cannot challenge your own letter."))
    if isinstance(action, Defend | Concede) and (
        state.challenger is None or seat != state.last_player
    ):
        raise Illegal("not_challenged", _("You have not been challenged."))
    if isinstance(action, Defend):
        _check_answer(state, action.word)


def _check_variant(state: State, action: Letter) -> None:
    if _flips(action) and state.variant != "flip":
        raise Illegal("no_flip", _("The fragment cannot be reversed in this game."))
    if action.side == "left" and state.fragment and state.variant == "classic":
        raise Illegal("right_only", _("In the classic game, letters go at the end only."))


def _check_answer(state: State, word: str) -> None:
    if not state.language.spells(word.lower()):
        raise Illegal("not_letters", _("Name one word, in the letters of this game’s alphabet."))
    if len(word) < state.options.min_length:
        raise Illegal(
            "too_short",
            _("Your word needs at least %(count)s letters. Try again."),
            count=state.options.min_length,
        )
    if state.variant == "classic" and not word.startswith(state.fragment):
        raise Illegal(
            "lacks_fragment",
            _("Your word must begin with %(fragment)s. Try again."),
            fragment=state.fragment.upper(),
        )
    if state.fragment not in word:
        raise Illegal(
            "lacks_fragment",
            _("Your word must contain %(fragment)s, unbroken. Try again."),
            fragment=state.fragment.upper(),
        )


def _flips(action: Letter) -> bool:
    return getattr(action, "flip", False)


def _grown(fragment: str, action: Letter) -> str:
    fragment = fragment[::-1] if _flips(action) else fragment
    return action.letter + fragment if action.side == "left" else fragment + action.letter


def _add_letter(state: State, seat: int, action: Letter, facts: Facts, event: Json) -> Step[State]:
    fragment = _grown(state.fragment, action)
    verdict = facts.found.get("completes")
    # The verdict's source stays out of a letter that plays on: it could hint at a near miss.
    event = event | {
        "letter": action.letter,
        "side": action.side,
        "fragment": fragment,
        "api_unavailable": bool(verdict and verdict.get("api_unavailable")),
        **({"flip": True} if _flips(action) else {}),
    }
    state = state.but(
        fragment=fragment, last_player=seat, last_side=action.side, turn=state.next_after(seat)
    )
    if verdict and verdict["valid"]:
        return penalise(state, seat, "completed", event, word=fragment, verdict=verdict)
    return Step(state, [event])


def _defend(state: State, seat: int, word: str, facts: Facts, event: Json) -> Step[State]:
    verdict = facts.found["defends"]
    if verdict["valid"] and word != state.fragment and state.challenger is not None:
        return penalise(state, state.challenger, "defended", event, word=word, verdict=verdict)
    reason = "named_fragment" if verdict["valid"] else "not_a_word"
    example = facts.found["example"]
    return penalise(state, seat, reason, event, word=word, verdict=verdict, example=example)
