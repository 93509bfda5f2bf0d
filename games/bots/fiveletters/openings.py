"""The first guess takes most of a review's time, so it is kept for each pair of lists."""

import json
from hashlib import sha256
from pathlib import Path

from games.bots.fiveletters.chooser import Choice, Chooser, Cost, Position
from games.bots.storing import write_whole

_VERSION = 1
"""Raise it when the chooser would choose differently."""


def recall_opening(chooser: Chooser, start: Position, folder: Path) -> None:
    """Give `chooser` its first guess from `folder`, or have it find one and put that there."""
    setting = [_VERSION, chooser.answers, chooser.guesses, start.tries, start.allowed is None]
    path = folder / f"fiveletters-{sha256(json.dumps(setting).encode()).hexdigest()[:16]}.json"
    try:
        word, cost = json.loads(path.read_bytes())
        chooser.remember(start, Choice(word, Cost(*cost)))
    except (OSError, ValueError):
        data = json.dumps(chooser.choose(start)).encode()
        write_whole(path, len(data), lambda file: file.write(data))
