"""From a finished game to the text of a GCG file."""

import re
from collections.abc import Iterable, Sequence

from games.rules.contract import Json
from games.rules.crossword.gcg.moves import write_move
from games.rules.crossword.gcg.pragmas import description
from games.rules.crossword.gcg.record import Entry, Player, Record, unique_nick, usual_end_rule
from games.rules.crossword.model import State


def record_of(state: State, events: Iterable[Json], names: Sequence[str]) -> Record:
    """`names` goes by seat. The record numbers its players in turn order."""
    players: list[Player] = []
    for seat in state.order:
        name = " ".join(names[seat].split())
        nick = re.sub(r"[^\w.-]+", "_", name).strip("_") or "player"
        nick = unique_nick(nick, players, len(players) + 1)
        players.append(Player(nick, name or nick))
    entries = tuple(
        _entry(event, state.order.index(event["seat"]))
        for event in events
        if event["type"] != "accept"
    )
    # A list's key opens it, so a player's own list goes unnamed.
    word_list = state.word_list if isinstance(state.word_list, str) else "own"
    return Record(tuple(players), entries, state.equipment, usual_end_rule(entries), "", word_list)


def write(record: Record) -> str:
    lines = ["#character-encoding UTF-8"]
    lines += [f"#player{at} {who.nick} {who.name}" for at, who in enumerate(record.players, 1)]
    if record.title:
        lines.append(f"#title {record.title}")
    if settings := description(record):
        lines.append(f"#description {settings}")
    for entry in record.entries:
        if entry.kind != "resign":
            lines.append(f">{record.players[entry.player].nick}: {write_move(entry)}")
        lines += [f"#note {text}" for text in entry.note.split("\n") if text]
    return "\n".join(lines) + "\n"


def _entry(event: Json, player: int) -> Entry:
    if event["type"] == "resign":
        return Entry("resign", player)
    lost_challenge = event["type"] == "challenge_failed"
    note = "Lost a challenge." if lost_challenge else "Timed out." if event.get("timed_out") else ""
    return Entry(
        kind="pass" if lost_challenge else event["type"],
        player=player,
        rack=event["rack"],
        position=event.get("position", ""),
        tiles=event.get("notation") or event.get("letters") or event.get("tiles", ""),
        score=event["score"],
        total=event["total"],
        note=note,
    )
