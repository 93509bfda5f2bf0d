"""The input of a review, from a stored game or from a GCG file."""

from collections import Counter
from collections.abc import Sequence

from dictionary.lexicon.english import ListName
from games.kinds.crossword.judging import vocabulary
from games.models import Move
from games.rules.contract import Json
from games.rules.crossword import gcg
from games.rules.crossword.board import Equipment, tiles_on
from games.rules.crossword.gcg.rescoring import Turn
from games.rules.crossword.model import State
from games.rules.crossword.tiles import on_rack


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
            turns.append(turn | {"board": before.board, "rack": before.racks[before.turn]})
    return _past_game(states[0].equipment, states[0].word_list, turns)


def of_file(record: gcg.Record, rescored: gcg.Rescored, word_list: ListName) -> Json:
    return _past_game(record.equipment, word_list, _turns_in_file(record, rescored))


def _past_game(equipment: Equipment, word_list: str | int, turns: list[Json]) -> Json:
    words = vocabulary(word_list, equipment.tiles.letters)
    return {"equipment": equipment.model_dump(), "vocabulary": words, "turns": turns}


def _turns_in_file(record: gcg.Record, rescored: gcg.Rescored) -> list[Json]:
    equipment, turns = record.equipment, list[Json]()
    boards = [equipment.empty_board(), *(turn.board for turn in rescored.turns)]
    for version, (board, turn) in enumerate(zip(boards, rescored.turns, strict=False)):
        entry = turn.entry
        if entry.kind == "withdrawn":
            if plays := [each for each in turns if each["did"] == "play"]:
                plays[-1]["did"] = "withdrawn"
        elif entry.kind in ("play", "exchange", "pass") and (rack := _known_rack(equipment, turn)):
            elsewhere = sum(equipment.tiles.without(tiles_on(board) + rack).values())
            if entry.kind == "pass" and not elsewhere:
                continue  # It accepts a play that went out.
            is_bag_empty = elsewhere <= (len(record.players) - 1) * equipment.rack_size
            turns.append(
                {
                    "version": version,
                    "seat": entry.player,
                    "did": entry.kind,
                    "tiles": list(turn.laid.tiles.items()) if turn.laid else [],
                    "board": board,
                    "rack": rack,
                    "is_rack_whole": is_bag_empty or len(rack) == equipment.rack_size,
                }
            )
    return turns


def _known_rack(equipment: Equipment, turn: Turn) -> str:
    """A file's racks may be partial or wrong, but the tiles that were played were held."""
    played = Counter(map(on_rack, turn.laid.tiles.values() if turn.laid else ()))
    named = Counter(tile for tile in turn.entry.rack if tile in equipment.tiles.counts)
    return "".join([*played.elements(), *(named - played).elements()][: equipment.rack_size])
