"""One move line, such as `>Ann: DINNVWY 8D WINDY +32 32`, read and written."""

import re

from games.rules.crossword.gcg.record import Entry, Kind

_TILES = r"(?:[^\W\d_]|[?\[\]·])"
_POSITION = r"(?P<position>[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2})"
_FORMS: dict[Kind, str] = {
    "play": rf"{_POSITION} (?P<tiles>(?:{_TILES}|[.()])+)",
    "withdrawn": "--",
    "pass": "-0?",
    "exchange": rf"-(?P<tiles>{_TILES}+|[0-9]{{1,2}})",
    "challenge_bonus": r"\(challenge\)",
    "time_penalty": r"\(time\)",
    "rack_gained": rf"\((?P<tiles>{_TILES}*)\)",
}
_SCORES = r"(?P<score>\+?-?[0-9]{1,15}) (?P<total>[+-]?[0-9]{1,15})"
# The words that a play made may follow its total, but another number may not.
_PATTERNS = {
    kind: re.compile(rf"(?:(?P<rack>{_TILES}+) )?{form} {_SCORES}(?: [^0-9+-].*)?", re.IGNORECASE)
    for kind, form in _FORMS.items()
}
_DASHES = str.maketrans({"−": "-", "–": "-", "—": "--", "…": "..."})


def read_move(text: str, player: int, line: int) -> Entry | None:
    """`text` is what follows the nickname. None if it is no move."""
    text = " ".join(text.translate(_DASHES).split())
    for kind, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(text):
            parts = found.groupdict("")
            tiles = parts.get("tiles", "")
            return Entry(
                kind="rack_lost" if kind == "rack_gained" and "-" in parts["score"] else kind,
                player=player,
                rack=parts["rack"].upper(),
                position=parts.get("position", "").upper(),
                tiles=tiles if kind == "play" else tiles.upper(),
                score=int(parts["score"].lstrip("+")),
                total=int(parts["total"]),
                line=line,
            )
    return None


def write_move(entry: Entry) -> str:
    what = {
        "play": f"{entry.position} {entry.tiles}",
        "withdrawn": "--",
        "pass": "-",
        "exchange": f"-{entry.tiles}",
        "challenge_bonus": "(challenge)",
        "time_penalty": "(time)",
    }.get(entry.kind, f"({entry.tiles})")
    # A rack of blanks loses 0, and only the sign tells that from a gain.
    loses = entry.score < 0 or entry.kind in ("rack_lost", "withdrawn")
    return f"{entry.rack} {what} {'-' if loses else '+'}{abs(entry.score)} {entry.total}"
