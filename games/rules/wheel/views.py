"""What each viewer may know. Until a word is shown, a seat sees only the tiles it opened."""

from games.rules.contract import Json, Viewer
from games.rules.wheel.letters import is_gap, tiles_of
from games.rules.wheel.model import LIST_PREFIX, MISSED, Round, State, Topic

_NO_ROUND: Json = {
    "round_topic": None,
    "clue": None,
    "clue_credit": None,
    "tiles": [],
    "opened": [],
    "credit": 0,
    "result": None,
    "word": None,
    "definition": None,
}


def view(state: State, viewer: Viewer) -> Json:
    # Whoever watches a solo game looks over its player's shoulder.
    seat = viewer.seat if state.is_race else 0
    topics = [topic.model_dump(exclude={"source"}) for topic in _menu(state, viewer)]
    is_open = state.open_round is not None
    return {
        "race": state.is_race,
        "host": state.host,
        "written_only": state.written_only,
        "topic": state.topic,
        "topics": [topic for topic in topics if topic["left"]],
        "exhausted": [topic for topic in topics if not topic["left"]],
        "just_exhausted": state.just_exhausted,
        "round": state.words_dealt,
        "rounds": state.words_dealt + state.words_to_come if state.is_race else None,
        "in_round": is_open,
        "score": 0 if seat is None else state.players[seat].total,
        "players": [
            _player(state, other, is_told=other == seat or not is_open)
            for other in range(len(state.players))
        ],
        **(_round(state.round, seat) if state.round else _NO_ROUND),
    }


def view_event(state: State, event: Json, viewer: Viewer) -> Json:
    current = state.open_round
    in_play = current is not None and event.get("round") == current.number
    if in_play and event["type"] == "spin":
        return event | {"credit": _without_links(event["credit"])}
    if in_play and event["type"] == "result" and event["seat"] != viewer.seat:
        return event | {"answer": None}
    return event


def _menu(state: State, viewer: Viewer) -> list[Topic]:
    """Of a player's own topics, a watcher learns only of the one that is being played."""
    played = (state.topic, state.round and state.round.topic)
    return [
        topic
        for topic in state.topics
        if viewer.seat is not None
        or topic.slug in played
        or not (topic.slug == MISSED or topic.slug.startswith(LIST_PREFIX))
    ]


def _round(current: Round, seat: int | None) -> Json:
    card, shown = current.card, not current.is_open
    opened = () if seat is None else current.hands[seat].opened
    return {
        "round_topic": current.topic,
        "clue": card.clue,
        "clue_credit": card.credit if shown else _without_links(card.credit),
        "tiles": [
            tile if shown or index in opened or is_gap(tile) else None
            for index, tile in enumerate(tiles_of(card.word))
        ],
        "opened": list(opened),
        "credit": 0 if seat is None else current.credit(seat),
        "result": None if seat is None else current.hands[seat].result,
        "word": card.word if shown else None,
        "definition": card.definition if shown else None,
    }


def _without_links(credit: Json | None) -> Json | None:
    """A credit without its links, since the address of a dictionary's page spells the word."""
    return credit and credit | {"urls": []}


def _player(state: State, seat: int, is_told: bool) -> Json:
    player = vars(state.players[seat]) | {"resigned": seat in state.resigned}
    if state.round is None:
        return player | {"opened": 0, "result": None, "answer": None, "change": 0}
    hand = state.round.hands[seat]
    return player | {
        "opened": len(hand.opened),
        "result": hand.result,
        "answer": hand.answer if is_told else None,
        "change": hand.change,
    }
