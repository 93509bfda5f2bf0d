"""Players who come and go in the middle of a round of Codewords."""

from dataclasses import replace

from games.rules.codewords.model import TEAMS, Ending, State
from games.rules.codewords.turns import count_votes, finish, without_ballot
from games.rules.contract import Illegal, Json, Step
from games.rules.contract import gettext_noop as _

MAX_PLAYERS = 20


def join(state: State, seat: int, team: int | None) -> Step[State]:
    """Seat a latecomer as a guesser: on the smaller team, unless they chose one."""
    if len(state.teams) - len(state.gone) >= MAX_PLAYERS:
        raise Illegal("full", _("A round takes at most %(count)s players."), count=MAX_PLAYERS)
    if team is None:
        team = min(TEAMS, key=lambda side: len(state.players(side)))
    if team not in TEAMS:
        raise Illegal("no_such_team", _("There is no such team."))
    event = {"type": "join", "seat": seat, "team": team}
    return _reseated(state, state.but(teams=(*state.teams, team)), event)


def leave(state: State, seat: int) -> Step[State]:
    after, event = _without(state, seat)
    if not after.players(state.teams[seat]):
        return finish(after, Ending(winner=None, reason="short_handed"), [event])
    return _reseated(state, after, event)


def forfeit(state: State, seat: int) -> Step[State]:
    """Leave, and so give the round to the other team."""
    after, event = _without(state, seat)
    return finish(after, Ending(winner=1 - state.teams[seat], reason="short_handed"), [event])


def take_over(state: State, seat: int) -> Step[State]:
    team = state.teams[seat]
    if state.masters[team] is not None:
        raise Illegal("has_master", _("Your team has a game master."))
    if team in state.short_teams:
        raise Illegal("last_guesser", _("Your team needs another player first, to guess."))
    masters = tuple(seat if side == team else state.masters[side] for side in TEAMS)
    after = without_ballot(state, seat).but(
        masters=masters, seen_solution=(*state.seen_solution, seat)
    )
    return _reseated(state, after, {"type": "take_over", "seat": seat, "team": team})


def redeal(state: State) -> Step[State]:
    if state.phase != "needs_player":
        raise Illegal("can_go_on", _("Both teams can play, so the round goes on."))
    return finish(state, Ending(winner=None, reason="short_handed"), [])


def _without(state: State, seat: int) -> tuple[State, Json]:
    masters = tuple(None if master == seat else master for master in state.masters)
    after = without_ballot(state, seat).but(gone=(*state.gone, seat), masters=masters)
    return after, {"type": "resign", "seat": seat, "team": state.teams[seat]}


def _reseated(before: State, after: State, event: Json) -> Step[State]:
    """Count the votes again after a change of seats: with fewer guessers they may suffice."""
    step = count_votes(after, [event])
    if step.state.phase != before.phase:
        return replace(step, changes_position=True, restarts_clock=True)
    return step
