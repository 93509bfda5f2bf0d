"""The input of a review, from a stored game or from a GCG file."""

from collections.abc import Sequence

from dictionary.lexicon.english import ListName
from games.kinds.crossword.judging import vocabulary
from games.kinds.crossword.models import UploadedRecord
from games.models import Move
from games.rules.contract import Json
from games.rules.crossword import gcg
from games.rules.crossword.board import Equipment
from games.rules.crossword.gcg.past import past_turns
from games.rules.crossword.model import State


def of_game(states: Sequence[State], moves: Sequence[Move]) -> Json:
    turns: list[Json] = []
    for version, (before, after, move) in enumerate(zip(states, states[1:], moves, strict=False)):
        event: Json = move.events[0] if move.events else {"type": None}
        did = "pass" if event["type"] == "challenge_failed" else event["type"]
        if did == "withdrawn":
            turns[-1]["did"] = did
        elif did in ("play", "exchange", "pass") and not before.going_out:
            tiles = [((row, col), after.board[row][col]) for row, col in event.get("squares", [])]
            turn = {"version": version, "seat": before.turn, "did": did, "tiles": tiles}
            turn["cause"] = _cause(event)
            rack = "".join(sorted(before.racks[before.turn]))
            turns.append(turn | {"board": before.board, "rack": rack})
    return _past_game(states[0].equipment, states[0].word_list, turns)


def _cause(event: Json) -> str | None:
    if event["type"] == "challenge_failed":
        return "challenge"
    return "timeout" if event.get("timed_out") else None


def of_file(record: gcg.Record, rescored: gcg.Rescored, word_list: ListName) -> Json:
    return _past_game(record.equipment, word_list, past_turns(record, rescored))


def of_upload(upload: UploadedRecord, equipment: Equipment, turns: list[Json]) -> Json:
    return _past_game(equipment, upload.word_list, turns)


def _past_game(equipment: Equipment, word_list: str | int, turns: list[Json]) -> Json:
    words = vocabulary(word_list, equipment.tiles.letters)
    return {"equipment": equipment.model_dump(), "vocabulary": words, "turns": turns}
