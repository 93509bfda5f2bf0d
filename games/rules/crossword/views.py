"""What a viewer may know. The secrets are the bag, the seed and the other racks."""

from games.rules.contract import Json, Viewer
from games.rules.crossword.board import Equipment, tiles_on
from games.rules.crossword.model import State
from games.rules.crossword.turns import SCORELESS_LIMIT

SECRET_EVENT_FIELDS = frozenset({"rack", "letters"})


def equipment_view(equipment: Equipment) -> Json:
    return {
        "layout": list(equipment.layout),
        "values": dict(sorted(equipment.tiles.values.items())),
        "rack_size": equipment.rack_size,
        "bingo_bonus": equipment.bingo_bonus,
    }


def view(state: State, viewer: Viewer) -> Json:
    rack = None if viewer.seat is None else state.racks[viewer.seat]
    all_told = viewer.hindsight or state.ending is not None
    return equipment_view(state.equipment) | {
        "board": list(state.board),
        "rack": None if rack is None else list(rack),
        "racks": [list(rack) for rack in state.racks] if all_told else None,
        "rack_counts": [len(rack) for rack in state.racks],
        "scores": list(state.scores),
        "bag_count": len(state.bag),
        "unseen": state.equipment.tiles.without(tiles_on(state.board) + (rack or "")),
        "order": list(state.order),
        "turn": state.turn,
        "turn_number": state.turn_number,
        "resigned": list(state.resigned),
        "last_play": [list(square) for square in state.highlight],
        "unlisted": [list(square) for word in state.unlisted for square in word],
        "challengeable": list(state.open_play.words) if state.open_play else None,
        "going_out": state.going_out,
        "scoreless_left": SCORELESS_LIMIT - state.scoreless,
        "ending": state.ending,
        "dictionary": state.dictionary,
        "challenge_rule": state.challenge_rule,
        "language": state.language,
        "lexicon": state.lexicon or None,
        "seed_chosen": state.seed_chosen,
    }


def view_event(state: State, event: Json, viewer: Viewer) -> Json:
    if viewer.hindsight or state.ending is not None:
        return event
    # Hidden from their owner too: at one keyboard, everybody reads the same move list.
    return {key: value for key, value in event.items() if key not in SECRET_EVENT_FIELDS}
