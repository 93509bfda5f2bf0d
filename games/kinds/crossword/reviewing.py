"""The input of a review, from a stored game or from a GCG file."""

from collections.abc import Sequence

from dictionary import lexicons
from games.kinds.crossword.judging import vocabulary
from games.kinds.crossword.models import UploadedRecord
from games.models import Move
from games.rules.contract import Json
from games.rules.crossword.board import Equipment
from games.rules.crossword.model import State
from games.rules.crossword.turns import SCORELESS_LIMIT


def of_game(states: Sequence[State], moves: Sequence[Move]) -> Json:
    turns: list[Json] = []
    for version, (before, after, move) in enumerate(zip(states, states[1:], moves, strict=False)):
        event: Json = move.events[0] if move.events else {"type": None}
        lost_turn = event["type"] == "challenge_failed" and not event.get("keeps_turn")
        did = "pass" if lost_turn else event["type"]
        if did == "withdrawn":
            turns[-1]["did"] = did
        elif did in ("play", "exchange", "pass") and not before.going_out:
            tiles = [((row, col), after.board[row][col]) for row, col in event.get("squares", [])]
            cause = "challenge" if lost_turn else "timeout" if event.get("timed_out") else None
            done = {"did": did, "tiles": tiles, "exchanged": event.get("letters", "")}
            turns.append(position_of(before, version) | done | {"cause": cause})
    return with_turns(states[0], turns)


def position_of(state: State, version: int) -> Json:
    return {
        "version": version,
        "seat": state.turn,
        "board": state.board,
        "rack": "".join(sorted(state.racks[state.turn])),
        "scores": state.scores,
        "bag_count": len(state.bag),
        "players": len(state.order),
        "scoreless_left": SCORELESS_LIMIT - state.scoreless,
    }


def with_turns(state: State, turns: list[Json]) -> Json:
    return past_game(state.equipment, state.word_list, state.language, turns)


def of_upload(
    upload: UploadedRecord, equipment: Equipment, language: str, turns: list[Json]
) -> Json:
    lexicon = lexicons.named(upload.word_list)
    word_list = lexicon.version_id if lexicon else upload.word_list
    return past_game(equipment, word_list, language, turns)


def past_game(equipment: Equipment, word_list: str | int, language: str, turns: list[Json]) -> Json:
    words = vocabulary(word_list, equipment.tiles.letters, language)
    return {"equipment": equipment.model_dump(), "vocabulary": words, "turns": turns}
