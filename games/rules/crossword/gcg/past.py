"""The turns of a recorded game, as its review takes them."""

from collections import Counter
from collections.abc import Sequence

from games.rules.contract import Json
from games.rules.crossword.board import Equipment, tiles_on
from games.rules.crossword.gcg.record import CAUSES, TURNS, Record
from games.rules.crossword.gcg.rescoring import Rescored, Turn
from games.rules.crossword.tiles import on_rack

_NOTED = {note: cause for cause, note in CAUSES.items()}


def past_turns(record: Record, rescored: Rescored) -> list[Json]:
    equipment, turns = record.equipment, list[Json]()
    boards = [equipment.empty_board(), *(turn.board for turn in rescored.turns)]
    last_play: Json = {}
    for version, (board, turn) in enumerate(zip(boards, _until_out(rescored.turns), strict=False)):
        entry = turn.entry
        if entry.kind == "withdrawn":
            last_play["did"] = "withdrawn"
        elif entry.kind in TURNS and (rack := _known_rack(equipment, turn)):
            elsewhere = sum(equipment.tiles.without(tiles_on(board) + rack).values())
            if entry.kind == "pass" and not elsewhere:
                continue  # It accepts a play that went out.
            in_bag = max(0, elsewhere - (len(record.players) - 1) * equipment.rack_size)
            # The tiles that a partial rack leaves unnamed are in no bag.
            unnamed = min(in_bag, equipment.rack_size - len(rack))
            before = list(turn.totals)
            before[entry.player] -= turn.score
            turns.append(
                {
                    "version": version,
                    "seat": entry.player,
                    "did": entry.kind,
                    "tiles": list(turn.laid.tiles.items()) if turn.laid else [],
                    "board": board,
                    "rack": rack,
                    "is_rack_whole": not unnamed,
                    "bag_count": in_bag - unnamed,
                    "players": len(record.players),
                    "scores": before,
                    "exchanged": entry.tiles if entry.kind == "exchange" else "",
                    "cause": _NOTED.get(entry.note) if entry.kind == "pass" else None,
                }
            )
            if turn.laid:
                last_play = turns[-1]
    return turns


def _until_out(turns: Sequence[Turn]) -> Sequence[Turn]:
    """The turns until somebody goes out, after which nobody has a play to miss."""
    kinds = [turn.entry.kind for turn in turns]
    plays = [at for at, kind in enumerate(kinds) if kind == "play"]
    after = set(kinds[plays[-1] :]) if plays else set()
    return turns[: plays[-1] + 1] if "rack_gained" in after and "withdrawn" not in after else turns


def _known_rack(equipment: Equipment, turn: Turn) -> str:
    """The rack for a turn. A file's may be partial or wrong, but played tiles were held."""
    played = Counter(map(on_rack, turn.laid.tiles.values() if turn.laid else ()))
    named = "".join(tile for tile in turn.entry.rack if tile in equipment.tiles.counts)
    if played <= Counter(named) and len(named) <= equipment.rack_size:
        return named
    others = Counter(named) - played
    return "".join([*played.elements(), *others.elements()][: equipment.rack_size])
