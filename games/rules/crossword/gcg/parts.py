"""From the bytes of a file to each part of its replay. A worker process runs these."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.contract import Json
from games.rules.crossword.board import Equipment
from games.rules.crossword.gcg.frames import as_changes, replay_data
from games.rules.crossword.gcg.past import past_turns
from games.rules.crossword.gcg.reading import read
from games.rules.crossword.gcg.rescoring import Mismatch, rescore

MISMATCHES_SHOWN = 50


@dataclass(frozen=True)
class Summary:
    title: str
    word_list: str
    snapshot: Json
    """The last position."""
    mismatches: Sequence[Mismatch]
    more_mismatches: int
    language: str
    lexicon: str


def summary(data: bytes) -> Summary:
    record = read(data)
    rescored = rescore(record)
    shown = rescored.mismatches[:MISMATCHES_SHOWN]
    snapshot = replay_data(record, rescored)["snapshot"]
    more = len(rescored.mismatches) - len(shown)
    return Summary(
        record.title, record.word_list, snapshot, shown, more, record.language, record.lexicon
    )


def frames_json(data: bytes) -> bytes:
    record = read(data)
    changes = as_changes(replay_data(record, rescore(record))["frames"])
    return json.dumps({"frames": changes}, ensure_ascii=False, separators=(",", ":")).encode()


def turns_to_review(data: bytes) -> tuple[Equipment, str, list[Json]]:
    record = read(data)
    return record.equipment, record.language, past_turns(record, rescore(record))
