"""The rules of one round of Codewords."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from games.rules.codewords import seats, turns
from games.rules.codewords.model import (
    SETTLE_SECONDS,
    TEAM_COLOURS,
    TEAMS,
    Action,
    Colour,
    EndTurn,
    Hint,
    Redeal,
    Retract,
    Settle,
    State,
    TakeOver,
    Vote,
)
from games.rules.codewords.options import Options
from games.rules.contract import (
    Facts,
    Illegal,
    Join,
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


class Codewords(Rules[Options, State]):
    min_seats = 4
    max_seats = seats.MAX_PLAYERS
    teams = 2
    takes_latecomers = True
    options_model = Options
    state_model = State
    actions = TypeAdapter(Action)

    def setup(
        self, options: Options, teams: Sequence[int | None], material: Json, draws: Draws
    ) -> State:
        """`material` is what `series.deal` makes."""
        check_teams(teams)
        starter = draws.choice(TEAMS)
        sorts: list[Colour] = [TEAM_COLOURS[starter], TEAM_COLOURS[1 - starter], "white", "black"]
        shares = zip(sorts, options.shares, strict=True)
        return State(
            options=options,
            round=material["round"],
            points=material["points"],
            words=material["words"],
            colours=tuple(
                draws.shuffled(colour for colour, count in shares for _n in range(count))
            ),
            teams=tuple(team for team in teams if team is not None),
            masters=material["masters"],
            seen_solution=material["masters"],
            turn=starter,
        )

    def needs(self, state: State, seat: int, action: Any) -> Sequence[Need]:
        if not isinstance(action, Hint) or seat in state.gone:
            return ()
        _check_may_hint(state, seat)
        turns.check_hint(state, action.word)
        return [Need("understood", {"word": action.word, "guessers": state.guessers(state.turn)})]

    def apply(self, state: State, seat: int, action: Any, facts: Facts) -> Step[State]:
        if isinstance(action, Join):
            return seats.join(state, seat, action.team)
        if seat in state.gone:
            raise Illegal("out", _("You have left this round, but you can stay and watch."))
        match action:
            case Resign():
                return seats.leave(state, seat)
            case TakeOver():
                return seats.take_over(state, seat)
            case Redeal():
                return seats.redeal(state)
            case Timeout():
                return _time_out(state, seat)
            case Hint():
                _check_may_hint(state, seat)
                return turns.give_hint(state, seat, action, facts.found["understood"])
        _check_may_vote(state, seat)
        match action:
            case Vote():
                return turns.vote(state, seat, action.index, facts.time)
            case EndTurn():
                return turns.vote(state, seat, None, facts.time)
            case Retract():
                return turns.count_votes(turns.without_ballot(state, seat))
            case Settle():
                return turns.settle(state, facts.time)
        raise TypeError(action)

    def view(self, state: State, viewer: Viewer) -> Json:
        is_master = viewer.seat is not None and viewer.seat in state.masters
        solution = is_master or viewer.hindsight or state.ending is not None
        opened = state.first_vote_time
        is_past = viewer.hindsight or state.ending is not None
        meanings = [each.model_dump(mode="json") for each in state.meanings if is_past]
        return {
            "cards": [
                {
                    "word": word,
                    "revealed": index in state.turned,
                    "colour": state.colours[index] if solution or index in state.turned else None,
                }
                for index, word in enumerate(state.words)
            ],
            "columns": state.options.columns,
            "language": state.options.language,
            "round": state.round,
            "phase": state.phase,
            "turn": state.turn,
            "teams": [
                {
                    "colour": TEAM_COLOURS[team],
                    "master": state.masters[team],
                    "guessers": state.guessers(team),
                    "gone": [seat for seat in state.gone if state.teams[seat] == team],
                    "cards_left": state.cards_left(team),
                    "points": state.points[team],
                }
                for team in TEAMS
            ],
            "seen_solution": list(state.seen_solution),
            "hint": state.hint.model_dump() if state.hint else None,
            "guesses_left": state.guesses_left,
            "votes": [ballot.model_dump() for ballot in state.ballots],
            "votes_needed": state.votes_needed,
            "leading": {"index": turns.leading_choice(state)[0]} if state.ballots else None,
            "settle_at": None if opened is None else opened + SETTLE_SECONDS,
            "last_turned": state.turned[-1] if state.turned else None,
            "ending": state.ending.model_dump() if state.ending else None,
        } | ({"meanings": meanings} if meanings else {})

    def view_event(self, state: State, event: Json, viewer: Viewer) -> Json:
        # An event names a colour only once its card is turned.
        return event

    def waiting_on(self, state: State) -> Sequence[int]:
        match state.phase:
            case "over":
                return []
            case "needs_player":
                return [seat for team in state.short_teams for seat in state.players(team)]
            case "hint":
                return [seat for seat in state.players(state.turn) if seat in state.masters]
            case _:
                return state.guessers(state.turn)

    def outcome(self, state: State) -> Outcome | None:
        if state.ending is None:
            return None
        winner = state.ending.winner
        ranks = tuple(1 if winner in (team, None) else 2 for team in state.teams)
        return Outcome(ranks, void=winner is None)

    def clock_seconds(self, state: State, table_seconds: int | None) -> int | None:
        if state.phase == "needs_player":
            return None
        own = state.options.guess_seconds if state.hint else state.options.hint_seconds
        return own or table_seconds


def check_teams(teams: Sequence[int | None]) -> None:
    if not set(teams) <= set(TEAMS):
        raise Illegal("no_team", _("Everybody who plays needs a team."))
    if any(teams.count(team) < 2 for team in TEAMS):
        raise Illegal(
            "team_too_small", _("Each team needs two players: a game master and a guesser.")
        )


def _time_out(state: State, seat: int) -> Step[State]:
    if state.phase == "needs_player":
        return seats.redeal(state)
    _check_turn(state, seat)
    return turns.pass_turn(state, "timeout")


def _check_turn(state: State, seat: int) -> None:
    if state.phase == "needs_player":
        raise Illegal("needs_player", _("Play has stopped until each team has two players."))
    if state.teams[seat] != state.turn:
        raise Illegal("not_your_turn", _("It is the other team’s turn."))


def _check_may_hint(state: State, seat: int) -> None:
    if seat not in state.masters:
        raise Illegal("not_master", _("Only a game master gives hints."))
    _check_turn(state, seat)
    if state.hint:
        raise Illegal("hint_given", _("Your team is still guessing."))


def _check_may_vote(state: State, seat: int) -> None:
    if seat in state.seen_solution:
        raise Illegal("seen_solution", _("You have seen the solution, so you cannot vote."))
    _check_turn(state, seat)
    if not state.hint:
        raise Illegal("no_hint", _("Wait for your game master’s hint."))
