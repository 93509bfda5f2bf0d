"""What each kind of turn does, and how a game ends. The actions here have been checked."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.rules.contract import Json, Step
from games.rules.crossword.board import EMPTY, Laid, with_tiles
from games.rules.crossword.model import OpenPlay, State
from games.rules.crossword.tiles import on_rack
from games.rules.draws import Draws

SCORELESS_LIMIT = 6
CHALLENGE_POINTS = 5


def play(state: State, seat: int, laid: Laid, verdicts: Sequence[Json]) -> Step[State]:
    """Make a play. `verdicts` is empty where nobody may know yet whether the words are good."""
    kept = _without(state.racks[seat], map(on_rack, laid.tiles.values()))
    drawn = state.bag[: len(laid.tiles)]
    unlisted = {verdict["word"] for verdict in verdicts if not verdict["valid"]}
    # A marked word that has grown is judged afresh.
    marks = [
        marked
        for marked in state.unlisted
        if not any(set(marked) <= set(word.squares) for word in laid.words)
    ]
    marks += [word.squares for word in laid.words if word.text.lower() in unlisted]
    squares = tuple(sorted(laid.tiles))
    open_play = OpenPlay(
        seat=seat,
        squares=squares,
        words=tuple(word.text for word in laid.words),
        score=laid.score,
        drawn=len(drawn),
        scoreless_before=state.scoreless,
        highlight_before=state.highlight,
    )
    after = (
        state.with_rack(seat, kept + drawn)
        .with_points(seat, laid.score)
        .but(
            board=laid.board,
            bag=state.bag[len(drawn) :],
            highlight=squares,
            unlisted=tuple(marks),
            open_play=open_play if state.dictionary == "challenge" else None,
        )
    )
    event = _event(state, "play", seat, **laid.summary(), verdicts=list(verdicts))
    if not after.racks[seat] and not after.going_out:
        return _go_out(after, seat, event)
    return _end_turn(after, event)


def exchange(state: State, seat: int, letters: str) -> Step[State]:
    drawn, rest = state.bag[: len(letters)], state.bag[len(letters) :]
    after = state.with_rack(seat, _without(state.racks[seat], letters) + drawn)
    after = _return_to_bag(after.but(bag=rest, open_play=None), letters)
    return _end_turn(after, _event(state, "exchange", seat, letters=letters, count=len(letters)))


def pass_turn(state: State, seat: int, timed_out: bool) -> Step[State]:
    if state.open_play and state.going_out:
        accepted = _event(state, "accept", seat, timed_out=timed_out)
        return _go_out(state, state.open_play.seat, accepted)
    return _end_turn(state.but(open_play=None), _event(state, "pass", seat, timed_out=timed_out))


def challenge(state: State, seat: int, played: OpenPlay, verdicts: Sequence[Json]) -> Step[State]:
    if all(verdict["valid"] for verdict in verdicts):
        return _fail_challenge(state, seat, played, verdicts)
    rack = state.racks[played.seat]
    kept, drawn = rack[: len(rack) - played.drawn], rack[len(rack) - played.drawn :]
    taken_back = "".join(on_rack(state.board[row][col]) for row, col in played.squares)
    # The player has seen the tiles that they drew, so those are shuffled back in.
    after = (
        _return_to_bag(state, drawn)
        .with_rack(played.seat, kept + taken_back)
        .with_points(played.seat, -played.score)
        .but(
            board=with_tiles(state.board, dict.fromkeys(played.squares, EMPTY)),
            highlight=played.highlight_before,
            scoreless=played.scoreless_before + 1,
            open_play=None,
        )
    )
    event = _event(
        after,
        "withdrawn",
        played.seat,
        turn=state.turn_number - 1,
        challenger=seat,
        score=-played.score,
        total=after.scores[played.seat],
        verdicts=list(verdicts),
    )
    return _unless_stalled(after, event)


def _fail_challenge(
    state: State, seat: int, played: OpenPlay, verdicts: Sequence[Json]
) -> Step[State]:
    events = [_event(state, "challenge_failed", seat, verdicts=list(verdicts))]
    if state.challenge_rule != "double":
        events[0]["keeps_turn"] = True
    if state.challenge_rule == "five_points":
        bonus = CHALLENGE_POINTS * len(verdicts)
        turn = state.turn_number - 1
        events.append(_event(state, "challenge_bonus", played.seat, score=bonus, turn=turn))
        state = state.with_points(played.seat, bonus)
    if state.going_out:
        return _go_out(state, played.seat, *events)
    if state.challenge_rule == "double":
        return _end_turn(state.but(open_play=None), *events)
    # The turn goes on, so a challenge buys no time.
    return Step(state.but(open_play=None), events, restarts_clock=False)


def resign(state: State, seat: int) -> Step[State]:
    """Take a seat out. Its tiles stay out of play, and count for nobody at the end."""
    event = _event(state, "resign", seat)
    after = state.but(resigned=(*state.resigned, seat))
    if state.open_play and state.open_play.seat == seat:
        after = after.but(open_play=None)
    if len(after.players) == 1:
        return Step(after.but(ending="resigned", open_play=None), [event])
    if seat == state.turn:
        return Step(after.but(turn=after.next_after(seat)), [event])
    # A pass that was meant to accept their play must not cost a turn instead.
    changed = after.open_play != state.open_play
    return Step(after, [event], changes_position=changed, restarts_clock=False)


def _event(state: State, kind: str, seat: int, **details: Any) -> Json:
    """`state` is the one in which `seat` still holds the rack that the event is about."""
    return {
        "type": kind,
        "turn": state.turn_number,
        "seat": seat,
        "rack": "".join(sorted(state.racks[seat])),
        "score": 0,
        "total": state.scores[seat] + details.get("score", 0),
        **details,
    }


def _without(rack: str, tiles: Iterable[str]) -> str:
    for tile in tiles:
        rack = rack.replace(tile, "", 1)
    return rack


def _return_to_bag(state: State, tiles: str) -> State:
    bag = Draws(state.seed, f"bag-{state.shuffles}").shuffled(state.bag + "".join(sorted(tiles)))
    return state.but(bag="".join(bag), shuffles=state.shuffles + 1)


def _end_turn(state: State, event: Json) -> Step[State]:
    after = state.but(
        turn=state.next_after(state.turn),
        turn_number=state.turn_number + 1,
        scoreless=0 if event["score"] else state.scoreless + 1,
    )
    return Step(after, [event]) if after.going_out else _unless_stalled(after, event)


def _unless_stalled(state: State, cause: Json) -> Step[State]:
    if state.scoreless < SCORELESS_LIMIT:
        return Step(state, [cause])
    return _lose_racks(state.but(ending="scoreless", open_play=None), [cause])


def _go_out(state: State, seat: int, *causes: Json) -> Step[State]:
    left = "".join(sorted("".join(state.racks[other] for other in state.players)))
    gain = _event(state, "rack_gained", seat, tiles=left, score=state.equipment.tiles.worth(left))
    after = state.with_points(seat, gain["score"]).but(ending="went_out", open_play=None)
    return _lose_racks(after, [*causes, gain])


def _lose_racks(state: State, events: list[Json]) -> Step[State]:
    for seat in state.players:
        if left := "".join(sorted(state.racks[seat])):
            loss = -state.equipment.tiles.worth(left)
            events = [*events, _event(state, "rack_lost", seat, tiles=left, score=loss)]
            state = state.with_points(seat, loss)
    return Step(state, events)
