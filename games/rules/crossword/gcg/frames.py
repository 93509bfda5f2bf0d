"""The positions of a recorded game, as a replay draws them."""

from itertools import pairwise
from typing import Any

from games.rules.contract import Json
from games.rules.crossword.board import Board, tiles_on
from games.rules.crossword.gcg.record import Record
from games.rules.crossword.gcg.rescoring import Rescored, Turn
from games.rules.crossword.views import equipment_view

_ENDINGS = ("rack_gained", "rack_lost")


def replay_data(record: Record, rescored: Rescored) -> Json:
    """What the replay's script takes in place of a stored game."""
    turns = rescored.turns
    frames = [_frame(record, record.equipment.empty_board(), [0] * len(record.players), [], [])]
    highlights: list[list[list[int]]] = [[]]
    resigned: list[int] = []
    for number, turn in enumerate(turns, 1):
        event = _event(turn)
        if turn.laid:
            highlights.append(event["squares"])
        elif turn.entry.kind == "withdrawn":
            highlights.pop()
        elif turn.entry.kind == "resign":
            resigned = [*resigned, turn.entry.player]
        move = {"number": number, "seat": turn.entry.player, "time": 0, "events": [event]}
        frame = _frame(record, turn.board, list(turn.totals), highlights[-1], resigned)
        frames.append(frame | {"version": number, "last_move": move})
    for frame, turn in zip(frames, turns, strict=False):
        player = turn.entry.player
        frame["waiting_on"] = [player]
        frame["view"]["turn"] = player
        frame["view"]["racks"][player] = list(turn.entry.rack[: record.equipment.rack_size])

    scores = frames[-1]["view"]["scores"]
    stayed = [score for player, score in enumerate(scores) if player not in resigned]
    is_over = len(stayed) == 1 < len(scores) or any(t.entry.kind in _ENDINGS for t in turns)
    seats = [
        {
            "name": player.name,
            "team": None,
            "score": score,
            "rank": 1 if is_over and at not in resigned and score == max(stayed) else None,
        }
        for at, (player, score) in enumerate(zip(record.players, scores, strict=True))
    ]
    snapshot = {"id": "", "mode": "online", "status": "finished", "seat": None, "seats": seats}
    return {"snapshot": snapshot | {"clock": {}} | frames[-1], "frames": frames}


def as_changes(frames: list[Json]) -> list[Json]:
    """Each view after the first holds only what has changed, down to a row of the board."""
    changes = frames[:1]
    for before, frame in pairwise(frames):
        view = _changed(before["view"], frame["view"])
        if "board" in view:
            view["board"] = _changed(
                *(dict(enumerate(f["view"]["board"])) for f in (before, frame))
            )
        if "unseen" in view:
            view["unseen"] = _changed(before["view"]["unseen"], view["unseen"])
        changes.append(frame | {"view": view})
    return changes


def _changed(before: dict[Any, Any], after: dict[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in after.items() if value != before[key]}


def _frame(
    record: Record,
    board: Board,
    scores: list[int],
    last_play: list[list[int]],
    resigned: list[int],
) -> Json:
    equipment, players = record.equipment, len(record.players)
    unseen = equipment.tiles.without(tiles_on(board))
    view: Json = equipment_view(equipment) | {
        "board": board,
        "rack": None,
        "racks": [[] for _player in range(players)],
        "scores": scores,
        "bag_count": max(0, sum(unseen.values()) - players * equipment.rack_size),
        "unseen": unseen,
        "order": list(range(players)),
        "turn": 0,
        "resigned": resigned,
        "last_play": last_play,
        "unlisted": [],
    }
    return {"version": 0, "waiting_on": [], "view": view, "last_move": None}


def _event(turn: Turn) -> Json:
    entry = turn.entry
    event = {
        "type": entry.kind,
        "seat": entry.player,
        "score": turn.score,
        "total": turn.totals[entry.player],
        "tiles": entry.tiles,
        "remark": entry.note,
    }
    if entry.kind == "exchange":
        return event | (
            {"count": int(entry.tiles)} if entry.tiles.isdecimal() else {"letters": entry.tiles}
        )
    return event | (turn.laid.summary() if turn.laid else {})
