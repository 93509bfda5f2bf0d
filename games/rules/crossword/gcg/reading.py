"""From the bytes of a GCG file to a `Record`."""

import re
import unicodedata
from dataclasses import replace

from games.rules.contract import Illegal
from games.rules.contract import gettext_noop as _
from games.rules.crossword.gcg.moves import read_move
from games.rules.crossword.gcg.namesakes import Namesakes
from games.rules.crossword.gcg.pragmas import Setup
from games.rules.crossword.gcg.record import (
    BadRecord,
    Entry,
    Player,
    Record,
    at_line,
    unique_nick,
    usual_end_rule,
)
from pwuca_core.decoding import decode

MAX_BYTES = 500_000
MAX_LINES = 20_000
"""Blank lines do not count."""
MAX_LINE_LENGTH = 10_000
MAX_MOVE_LENGTH = 500
"""Also for a player's line. Joining accents to their letters takes the square of this in time."""
MAX_ENTRIES = 3500
MAX_PLAYERS = 4
MAX_NAME_LENGTH = 100

_LONG_PRAGMAS = ("note", "description", "comment")
"""Their text may run over several lines."""


def read(data: bytes) -> Record:
    """The game in a file, or `BadRecord`."""
    if len(data) > MAX_BYTES:
        raise BadRecord(
            "too_large", _("A GCG file may be %(size)s kB at most."), size=MAX_BYTES // 1000
        )
    reader = _Reader()
    for number, text in _lines(data):
        with at_line(number):
            reader.take(text, number)
    return reader.record()


def _lines(data: bytes) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    # What a file declares is passed over, since editors save it again in their own encoding.
    text = decode(data)
    if text is None or "\0" in text:
        raise BadRecord("binary", _("This is not a text file, so it cannot be a GCG file."))
    every = map(str.strip, re.split(r"\r{0,2}\n|\r", re.sub("[\ufeff\u200b\x1a]", "", text)))
    lines = [(number, line) for number, line in enumerate(every, 1) if line]
    if len(lines) > MAX_LINES:
        raise BadRecord("too_long", _("A GCG file has %(most)s lines at most."), most=MAX_LINES)
    return lines


class _Reader:
    def __init__(self) -> None:
        self.setup = Setup()
        self.title = ""
        self.players: list[Player] = []
        self.declared: list[int] = []
        """The number in each player's pragma."""
        self.entries: list[Entry] = []
        self.notes: dict[int, list[str]] = {}
        self.last_pragma = ""
        self.namesakes = Namesakes()

    def take(self, text: str, line: int) -> None:
        _check_length(text, MAX_LINE_LENGTH)
        if text.startswith("#"):
            name, value = [*text[1:].split(None, 1), "", ""][:2]
            self.last_pragma = name.lower()
            self._take_pragma(self.last_pragma, value, line)
            return
        is_move = text.startswith(">")
        nick, _colon, rest = (_composed(text[1:]) if is_move else text).partition(":")
        entry = read_move(rest, 0, line) if nick.strip() and len(rest) <= MAX_MOVE_LENGTH else None
        if entry and is_move:
            self.last_pragma = ""
            player = self.namesakes.choose(self._players(nick.strip()), entry)
            self._add(replace(entry, player=player))
            self.namesakes.follow(self.entries[-1])
        elif entry or is_move or self.last_pragma not in _LONG_PRAGMAS:
            raise _unreadable(text)
        elif self.last_pragma == "note":
            self._note(text)

    def record(self) -> Record:
        if not self.players:
            raise BadRecord("empty", _("The file holds no players and no moves."))
        entries = [
            replace(entry, note="\n".join(self.notes.get(at, [])))
            for at, entry in enumerate(self.entries)
        ]
        setup = self.setup
        for earlier, (player, after) in enumerate(setup.resigned.items()):
            if player < len(self.players):
                entries.insert(after + earlier, Entry("resign", player))
        players = _told_apart(self.players)
        end_rule = setup.end_rule or usual_end_rule(entries)
        return Record(
            players,
            tuple(entries),
            setup.equipment,
            end_rule,
            self.title,
            setup.word_list,
            setup.language,
            setup.lexicon,
        )

    def _take_pragma(self, name: str, value: str, line: int) -> None:
        if numbered := re.fullmatch("player([0-9])", name):
            self._declare(int(numbered[1]), _composed(value))
        elif name == "note":
            self._note(value)
        elif name == "title":
            self.title = _composed(value[:200])[:200]
        elif name == "pwuca-resigned":
            self._add(Entry("resign", self._players(_composed(value))[0], line=line))
        else:
            self.setup.read(name, value)

    def _declare(self, number: int, value: str) -> None:
        if not value:
            raise _unreadable(f"#player{number}")
        nick, *name = value.split()
        if self.entries:
            # A late pragma can still name somebody who has moved.
            self.players[self._players(nick)[-1]] = _named(nick, name)
            return
        if number in self.declared:
            raise Illegal("same_player", _("This repeats a player: %(nick)s."), nick=nick[:40])
        self._check_room()
        at = sum(other < number for other in self.declared)
        self.declared.insert(at, number)
        self.players.insert(at, _named(nick, name))

    def _players(self, nick: str) -> list[int]:
        """Those who go by a nickname, which may be a new player's."""
        for spell in (str, str.casefold):
            if found := [
                at for at, who in enumerate(self.players) if spell(who.nick) == spell(nick)
            ]:
                return found
        if len(self.declared) > 1 or not nick:
            raise Illegal(
                "unknown_player", _("%(nick)s is not one of the players."), nick=repr(nick[:40])
            )
        self._check_room()
        self.players.append(_named(nick, []))
        return [len(self.players) - 1]

    def _check_room(self) -> None:
        if len(self.players) == MAX_PLAYERS:
            raise Illegal(
                "too_many_players", _("A game has %(most)s players at most."), most=MAX_PLAYERS
            )

    def _add(self, entry: Entry) -> None:
        if len(self.entries) == MAX_ENTRIES:
            raise Illegal("too_long", _("A game has %(most)s moves at most."), most=MAX_ENTRIES)
        self.entries.append(entry)

    def _note(self, text: str) -> None:
        if text:
            self.notes.setdefault(len(self.entries) - 1, []).append(text)


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise Illegal(
            "long_line", _("A line like this has %(most)s characters at most."), most=most
        )


def _composed(text: str) -> str:
    _check_length(text, MAX_MOVE_LENGTH)
    return unicodedata.normalize("NFC", text)


def _told_apart(players: list[Player]) -> tuple[Player, ...]:
    """Number the second of two players with one nickname, since totals go by nickname."""
    players = list(players)
    for at, who in enumerate(players):
        if any(who.nick == other.nick for other in players[:at]):
            nick = unique_nick(who.nick, players, at + 1)
            players[at] = Player(nick, nick if who.name == who.nick else who.name)
    return tuple(players)


def _named(nick: str, name: list[str]) -> Player:
    return Player(nick, (" ".join(name) or nick)[:MAX_NAME_LENGTH])


def _unreadable(text: str) -> Illegal:
    return Illegal("unreadable_line", _("This cannot be read: %(text)s."), text=repr(text[:80]))
