"""The course of one word: dealing it, opening tiles, scoring, and showing it."""

from typing import TypeVar

from games.rules.contract import Json, Step
from games.rules.wheel.letters import is_gap, letter_count, tiles_of
from games.rules.wheel.model import Card, Hand, Player, Result, Round, State, Topic

T = TypeVar("T")


def start_round(state: State, seat: int, topic: Topic, dealt: Json) -> Step[State]:
    """Put the dealer's answer in play. It may hold no card, if words had to be skipped."""
    events: list[Json] = []
    used = [*state.used, *map(state.used_key, dealt["skipped"])]
    current = state.round
    if dealt["skipped"]:
        events.append({"type": "skipped", "seat": seat, "count": len(dealt["skipped"])})
    if dealt["card"]:
        card = Card.model_validate(dealt["card"])
        used.append(state.used_key(card.word))
        hands = tuple(
            Hand(result="left" if other in state.resigned else None)
            for other in range(len(state.players))
        )
        current = Round(number=state.words_dealt + 1, topic=topic.slug, card=card, hands=hands)
        events.append(
            {
                "type": "spin",
                "round": current.number,
                "seat": seat,
                "topic": topic.name,
                "clue": card.clue,
                "credit": card.credit,
                "letters": letter_count(card.word),
            }
        )
    if not dealt["left"]:
        events.append({"type": "exhausted", "topic": topic.name})
    counted = topic.but(left=dealt["left"], size=max(topic.size, dealt["left"] + 1))
    update = {
        "round": current,
        "used": tuple(used),
        "topics": _with_topic(state, counted),
        "topic": topic.slug if dealt["left"] else None,
        "just_exhausted": None if dealt["left"] else topic.name,
    }
    return Step(state.model_copy(update=update), events)


def flip(state: State, current: Round, seat: int, index: int) -> Step[State]:
    hand = current.hands[seat]
    if index in hand.opened or is_gap(tiles_of(current.card.word)[index]):
        return aside(state)
    current = _with_hand(current, seat, hand.but(opened=(*hand.opened, index)))
    event = {"type": "flip", "round": current.number, "seat": seat, "index": index}
    if current.credit(seat):
        return aside(state.but(round=current), event)
    return settle(state, current, seat, "opened", before=[event])


def settle(
    state: State,
    current: Round,
    seat: int,
    result: Result,
    answer: str | None = None,
    before: list[Json] | None = None,
) -> Step[State]:
    """End one seat's play on the word, and show the word if nobody else is still at it."""
    player = state.players[seat]
    change = {"right": current.credit(seat), "wrong": -state.cost_of_wrong(seat)}.get(result, 0)
    total = player.total + change
    player = Player(
        total=total, peak=max(player.peak, total), right=player.right + (result == "right")
    )
    hand = Hand(opened=current.hands[seat].opened, result=result, answer=answer, change=change)
    current = _with_hand(current, seat, hand)
    update = {"round": current, "players": _with(state.players, seat, player)}
    topic = state.find_topic(current.topic)
    if topic and result == "right" and total > topic.best and not state.is_race:
        update["topics"] = _with_topic(state, topic.but(best=total))
    state = state.model_copy(update=update)
    event = {
        "type": "result",
        "round": current.number,
        "seat": seat,
        "result": result,
        "answer": answer,
        "change": change,
        "total": total,
    }
    events = [*(before or []), event]
    if current.is_open:
        return aside(state, *events)
    return Step(state, [*events, _reveal(current)])


def resign(state: State, seat: int) -> Step[State]:
    state = state.but(resigned=(*state.resigned, seat))
    event = {"type": "resign", "seat": seat}
    current = state.open_round
    if current is None:
        return aside(state, event)
    for leaver in range(len(state.players)) if state.is_over else [seat]:
        if current.hands[leaver].result is None:
            left = current.hands[leaver].but(result="left")
            current = _with_hand(current, leaver, left)
    state = state.but(round=current)
    return aside(state, event) if current.is_open else Step(state, [event, _reveal(current)])


def aside(state: State, *events: Json) -> Step[State]:
    """A step that leaves everyone's clock running, and their actions on the way valid."""
    return Step(state, events, changes_position=False, restarts_clock=False)


def _reveal(current: Round) -> Json:
    return {"type": "reveal", "round": current.number, "word": current.card.word}


def _with_hand(current: Round, seat: int, hand: Hand) -> Round:
    return current.but(hands=_with(current.hands, seat, hand))


def _with_topic(state: State, changed: Topic) -> tuple[Topic, ...]:
    return tuple(changed if topic.slug == changed.slug else topic for topic in state.topics)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
