"""The rules of Five Letters."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from dictionary.lexicon.alphabets import in_alphabet, to_tiles
from dictionary.lexicon.five_letters import LENGTH
from games.rules.contract import Facts, Illegal, Json, Need, Outcome, Resign, Rules, Step, Viewer
from games.rules.contract import gettext_noop as _
from games.rules.draws import Draws
from games.rules.fiveletters.marks import check_hard_mode, mark
from games.rules.fiveletters.model import Action, Guess, Material, Options, Player, State

_marks = lru_cache(maxsize=1024)(mark)
"""Each viewer of a race is shown every row."""


class FiveLetters(Rules[Options, State]):
    min_seats = 1
    max_seats = 8
    options_model = Options
    state_model: type[State] = State
    actions = TypeAdapter(Action)

    def setup(
        self, options: Options, teams: Sequence[int | None], material: Json, draws: Draws
    ) -> State:
        dealt = Material.model_validate(material)
        return State(options=options, material=dealt, players=(Player(),) * len(teams))

    def needs(self, state: State, seat: int, action: Any) -> Sequence[Need]:
        _check_playing(state, seat)
        if not isinstance(action, Guess):
            return []
        word = _read_guess(state, seat, action)
        return [Need("listed", {"word": word, "language": state.options.language})]

    def apply(self, state: State, seat: int, action: Any, facts: Facts) -> Step[State]:
        _check_playing(state, seat)
        event = {"type": action.type, "seat": seat}
        if isinstance(action, Guess):
            word = _read_guess(state, seat, action)
            player = _after_guess(state, state.players[seat], word, facts)
            event |= {"row": len(player.guesses), "status": player.status} | _row(state, word)
        else:
            status = "resigned" if isinstance(action, Resign) else "timed_out"
            player = state.players[seat].but(status=status)
        state = state.with_player(seat, player)
        ending = {"type": "answer", "word": state.material.spelling}
        events = [event] if state.still_playing else [event, ending]
        # Everyone guesses at once, against one clock: no move spoils or prolongs another's.
        return Step(state, events, changes_position=False, restarts_clock=False)

    def view(self, state: State, viewer: Viewer) -> Json:
        told = _is_told_all(state, viewer)
        players = [
            {
                "rows": [
                    _row(state, word, with_letters=told or seat == viewer.seat)
                    for word in player.guesses
                ],
                "status": player.status,
                "seconds": player.seconds,
            }
            for seat, player in enumerate(state.players)
        ]
        material = state.material
        return state.options.model_dump() | {
            "rows": [] if viewer.seat is None else players[viewer.seat]["rows"],
            "players": players,
            "answer": material.answer if told else None,
            "spelling": material.spelling if told else None,
            "day": material.day.isoformat() if material.day else None,
        }

    def view_event(self, state: State, event: Json, viewer: Viewer) -> Json:
        own = viewer.seat is not None and event.get("seat") == viewer.seat
        if "word" not in event or own or _is_told_all(state, viewer):
            return event
        return event | {"word": None}

    def waiting_on(self, state: State) -> Sequence[int]:
        return state.still_playing

    def outcome(self, state: State) -> Outcome | None:
        if state.still_playing:
            return None
        results = [
            (len(player.guesses), player.seconds) if player.status == "solved" else None
            for player in state.players
        ]
        best_first = sorted(result for result in results if result)
        # Failing is never a win, even when everybody fails.
        last = max(len(best_first) + 1, 2)
        return Outcome(tuple(best_first.index(one) + 1 if one else last for one in results))

    def clock_seconds(self, state: State, table_seconds: int | None) -> int | None:
        """One clock for the whole word: a turn's time for each try."""
        return None if table_seconds is None else table_seconds * state.options.tries


def _check_playing(state: State, seat: int) -> None:
    if state.players[seat].status != "playing":
        raise Illegal("done", _("You have finished. The others are still guessing."))


def _read_guess(state: State, seat: int, action: Guess) -> str:
    word = to_tiles(action.word, state.options.language)
    if not in_alphabet(word, state.options.language):
        raise Illegal("not_letters", _("Guess one word, in letters only."))
    if len(word) < LENGTH:
        raise Illegal("too_short", _("Not enough letters."))
    if len(word) > LENGTH:
        raise Illegal("too_long", _("Too many letters: the word has five."))
    if state.options.hard_mode:
        check_hard_mode(word, state.players[seat].guesses, state.material.answer)
    return word


def _after_guess(state: State, player: Player, word: str, facts: Facts) -> Player:
    guesses = (*player.guesses, word)
    # The answer wins even if a ruling has struck it from the list since the deal.
    if word == state.material.answer:
        seconds = max(0.0, round(facts.time - state.material.dealt_at, 3))
        return Player(guesses=guesses, status="solved", seconds=seconds)
    if not facts.found["listed"]:
        raise Illegal("not_a_word", _("%(word)s is not in the word list."), word=word.upper())
    out_of_tries = len(guesses) == state.options.tries
    return Player(guesses=guesses, status="failed" if out_of_tries else "playing")


def _row(state: State, word: str, *, with_letters: bool = True) -> Json:
    marks = list(_marks(word, state.material.answer))
    return {"word": word if with_letters else None, "marks": marks}


def _is_told_all(state: State, viewer: Viewer) -> bool:
    """Whether `viewer` sees the answer and everyone's letters."""
    return viewer.hindsight or not state.still_playing
