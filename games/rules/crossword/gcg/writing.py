"""From a finished game to the text of a GCG file."""

import re
from collections.abc import Iterable, Iterator, Sequence

from games.rules.contract import Json
from games.rules.crossword.gcg.moves import write_move
from games.rules.crossword.gcg.pragmas import description
from games.rules.crossword.gcg.record import (
    CAUSES,
    Entry,
    Player,
    Record,
    unique_nick,
    usual_end_rule,
)
from games.rules.crossword.model import State


def record_of(state: State, events: Iterable[Json], names: Sequence[str]) -> Record:
    """`names` goes by seat. The record numbers its players in turn order."""
    players: list[Player] = []
    for seat in state.order:
        name = " ".join(names[seat].split())
        nick = re.sub(r"[^\w.-]+", "_", name).strip("_") or "player"
        nick = unique_nick(nick, players, len(players) + 1)
        players.append(Player(nick, name or nick))
    entries = tuple(_entries(state, list(events)))
    # A list's key opens it, so a player's own list goes unnamed.
    own = "" if state.lexicon else "own"
    return Record(
        players=tuple(players),
        entries=entries,
        equipment=state.equipment,
        end_rule=usual_end_rule(entries),
        word_list=state.word_list if isinstance(state.word_list, str) else own,
        language=state.language,
        lexicon=state.lexicon,
    )


def write(record: Record) -> str:
    lines = ["#character-encoding UTF-8"]
    lines += [f"#player{at} {who.nick} {who.name}" for at, who in enumerate(record.players, 1)]
    if record.title:
        lines.append(f"#title {record.title}")
    if record.lexicon:
        lines.append(f"#lexicon {record.lexicon}")
    if settings := description(record):
        lines.append(f"#description {settings}")
    for entry in record.entries:
        if entry.kind != "resign":
            lines.append(f">{record.players[entry.player].nick}: {write_move(entry)}")
        lines += [f"#note {text}" for text in entry.note.split("\n") if text]
    return "\n".join(lines) + "\n"


def _entries(state: State, events: Sequence[Json]) -> Iterator[Entry]:
    """A play that stands a challenge gets a `(challenge)` line, which may be worth nothing."""
    last_play: Json = {}
    for event in events:
        player = state.order.index(event["seat"])
        if event["type"] == "play":
            last_play = event
        if event["type"] == "resign":
            yield Entry("resign", player)
        elif event["type"] == "challenge_failed":
            if state.challenge_rule != "five_points":
                challenged = state.order.index(last_play["seat"])
                yield Entry("challenge_bonus", challenged, total=last_play["total"])
            if state.challenge_rule == "double":
                note = CAUSES["challenge"]
                yield Entry("pass", player, event["rack"], total=event["total"], note=note)
        elif event["type"] != "accept":
            yield Entry(
                kind=event["type"],
                player=player,
                rack=event["rack"],
                position=event.get("position", ""),
                tiles=event.get("notation") or event.get("letters") or event.get("tiles", ""),
                score=event["score"],
                total=event["total"],
                note=CAUSES["timeout"] if event.get("timed_out") else "",
            )
