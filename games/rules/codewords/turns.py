"""A turn of Codewords: the hint, the votes, and what a turned card leads to."""

from collections import Counter
from collections.abc import Sequence

from games.rules.codewords.forms import gives_away, is_one_word
from games.rules.codewords.model import (
    MAX_HINT_LENGTH,
    SETTLE_SECONDS,
    TEAM_COLOURS,
    TEAMS,
    Ballot,
    Ending,
    Hint,
    Meaning,
    OpenHint,
    State,
)
from games.rules.contract import Illegal, Json, Step
from games.rules.contract import gettext_noop as _


def give_hint(state: State, seat: int, hint: Hint, is_understood: bool) -> Step[State]:
    """Play a hint. It is not understood when only computers guess, and they lack the word."""
    check_hint(state, hint.word)
    if not is_understood:
        raise Illegal(
            "hint_unknown",
            _("The computer doesn’t know %(hint)s. It is still your turn: try another word."),
            hint=hint.word.upper(),
        )
    if hint.meant:
        state = state.but(meanings=(*state.meanings, _meaning(state, hint)))
    said = {"word": hint.word, "count": hint.count}
    event = {"type": "hint", "seat": seat, "team": state.turn, **said}
    return Step(state.but(hint=OpenHint(word=hint.word, count=hint.count)), [event])


def _meaning(state: State, hint: Hint) -> Meaning:
    own = {at for at, colour in enumerate(state.colours) if colour == TEAM_COLOURS[state.turn]}
    if not own.difference(state.turned).issuperset(hint.meant):
        raise Illegal("not_own_cards", _("A hint can only mean your team’s unturned cards."))
    cards = tuple(dict.fromkeys(hint.meant))
    return Meaning(team=state.turn, word=hint.word, count=hint.count, cards=cards)


def check_hint(state: State, word: str) -> None:
    if len(word) > MAX_HINT_LENGTH:
        raise Illegal(
            "hint_too_long", _("A hint has at most %(count)s letters."), count=MAX_HINT_LENGTH
        )
    unturned = [card for index, card in enumerate(state.words) if index not in state.turned]
    if word in unturned:
        raise Illegal(
            "hint_is_card", _("%(card)s is on the table. Choose another word."), card=word.upper()
        )
    if not is_one_word(word):
        raise Illegal("not_one_word", _("A hint is one word, in letters or digits."))
    for card in unturned:
        if gives_away(word, card, state.options.language):
            raise Illegal(
                "hint_is_card",
                _("%(hint)s is too close to %(card)s, which is on the table. Choose another word."),
                hint=word.upper(),
                card=card.upper(),
            )


def vote(state: State, seat: int, index: int | None, time: float) -> Step[State]:
    """Vote for a card, or with None for ending the turn."""
    if index is not None and index >= len(state.words):
        raise Illegal("no_such_card", _("There is no such card."))
    if index in state.turned:
        raise Illegal("already_turned", _("That card is already turned."))
    ballot = Ballot(seat=seat, index=index)
    if ballot not in state.ballots:
        opened = time if state.first_vote_time is None else state.first_vote_time
        ballots = (*without_ballot(state, seat).ballots, ballot)
        state = state.but(ballots=ballots, first_vote_time=opened)
    return count_votes(state)


def without_ballot(state: State, seat: int) -> State:
    ballots = tuple(ballot for ballot in state.ballots if ballot.seat != seat)
    return state.but(ballots=ballots, first_vote_time=state.first_vote_time if ballots else None)


def leading_choice(state: State) -> tuple[int | None, int]:
    """The choice and its votes. Of equal choices, `most_common` keeps the first that it met."""
    return Counter(ballot.index for ballot in state.ballots).most_common(1)[0]


def count_votes(state: State, events: Sequence[Json] = ()) -> Step[State]:
    """Carry out a choice that has enough votes. `events` are what led to this count."""
    if state.phase == "guess" and state.ballots and leading_choice(state)[1] >= state.votes_needed:
        return _carry_out(state, events, settled=False)
    return Step(state, events, changes_position=False, restarts_clock=False)


def settle(state: State, time: float) -> Step[State]:
    if state.first_vote_time is None:
        raise Illegal("no_votes", _("Nobody has voted yet."))
    if time < state.first_vote_time + SETTLE_SECONDS:
        raise Illegal(
            "too_soon",
            _("You can settle %(count)s seconds after the first vote."),
            count=SETTLE_SECONDS,
        )
    return _carry_out(state, [], settled=True)


def pass_turn(state: State, reason: str, events: Sequence[Json] = ()) -> Step[State]:
    event = {"type": "turn_ended", "team": state.turn, "reason": reason}
    return Step(_between_turns(state).but(turn=1 - state.turn), [*events, event])


def finish(state: State, ending: Ending, events: Sequence[Json]) -> Step[State]:
    points = tuple(state.points[team] + (team == ending.winner) for team in TEAMS)
    event = {"type": "round_ended", **ending.model_dump()}
    return Step(_between_turns(state).but(ending=ending, points=points), [*events, event])


def _between_turns(state: State) -> State:
    return state.but(hint=None, ballots=(), first_vote_time=None)


def _carry_out(state: State, events: Sequence[Json], settled: bool) -> Step[State]:
    index = leading_choice(state)[0]
    if index is None:
        return pass_turn(state, "chosen", events)
    assert state.hint
    team, colour = state.turn, state.colours[index]
    guess = {
        "type": "guess",
        "team": team,
        "index": index,
        "word": state.words[index],
        "colour": colour,
        "voters": [ballot.seat for ballot in state.ballots if ballot.index == index],
        "settled": settled,
    }
    events = [*events, guess]
    hint = state.hint.but(guesses=state.hint.guesses + 1)
    state = _between_turns(state).but(turned=(*state.turned, index), hint=hint)
    if colour == "black":
        return finish(state, Ending(winner=1 - team, reason="assassin"), events)
    for side in TEAMS:
        if not state.cards_left(side):
            return finish(state, Ending(winner=side, reason="all_found"), events)
    if colour != TEAM_COLOURS[team]:
        return pass_turn(state, "miss", events)
    if state.guesses_left == 0:
        return pass_turn(state, "limit", events)
    # One clock covers all of a turn's guesses.
    return Step(state, events, restarts_clock=False)
