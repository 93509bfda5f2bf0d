"""What a computer player of Codewords knows besides its view. All of it is public."""

from collections.abc import Iterable

from games.rules.codewords.model import TEAM_COLOURS
from games.rules.contract import Json, Model


class PastHint(Model):
    team: int
    word: str
    count: int | None
    found: int = 0
    """How many of its own cards the team turned in that turn."""


class Knowledge(Model):
    computers: tuple[int, ...] = ()
    """The seats that computers hold."""
    hints: tuple[PastHint, ...] = ()
    """This round's, oldest first, with the open one."""
    denied: frozenset[str] = frozenset()
    """Words that moderators have ruled out."""


def hints_in(events: Iterable[Json]) -> tuple[PastHint, ...]:
    hints: list[Json] = []
    for event in events:
        if event["type"] == "hint":
            hints.append({name: event[name] for name in ("team", "word", "count")} | {"found": 0})
        elif event["type"] == "guess" and event["colour"] == TEAM_COLOURS[event["team"]]:
            hints[-1]["found"] += 1
    return tuple(PastHint(**hint) for hint in hints)
