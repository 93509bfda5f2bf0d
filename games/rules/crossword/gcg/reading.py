"""From the bytes of a GCG file to a `Record`."""

import codecs
import re
import unicodedata
from dataclasses import replace

from games.rules.contract import Illegal
from games.rules.contract import gettext_noop as _
from games.rules.crossword.gcg.moves import read_move
from games.rules.crossword.gcg.pragmas import Setup
from games.rules.crossword.gcg.record import BadRecord, Entry, Player, Record, at_line

MAX_BYTES = 500_000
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
    for number, line in enumerate(re.split(r"\r*\n|\r", _decode(data)), 1):
        if text := line.strip():
            with at_line(number):
                reader.take(text, number)
    return reader.record()


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        # Whatever a file declares, editors save it again in their own encoding. Text that is
        # valid UTF-8 is hardly ever anything else.
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise BadRecord("binary", _("This is not a text file, so it cannot be a GCG file."))
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\x1a]", "", text))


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

    def take(self, text: str, line: int) -> None:
        if text.startswith("#"):
            name, value = [*text[1:].split(None, 1), "", ""][:2]
            self.last_pragma = name.lower()
            self._take_pragma(self.last_pragma, value, line)
            return
        nick, _colon, rest = text.removeprefix(">").partition(":")
        entry = read_move(rest, 0, line) if nick.strip() else None
        if entry and text.startswith(">"):
            self.last_pragma = ""
            self._add(replace(entry, player=self._player(nick.strip())))
        elif entry or text.startswith(">") or self.last_pragma not in _LONG_PRAGMAS:
            raise _unreadable(text)
        elif self.last_pragma == "note":
            self._note(text)

    def record(self) -> Record:
        if not self.players:
            raise BadRecord("empty", _("The file holds no players and no moves."))
        entries = tuple(
            replace(entry, note="\n".join(self.notes.get(at, [])))
            for at, entry in enumerate(self.entries)
        )
        setup = self.setup
        return Record(tuple(self.players), entries, setup.equipment, setup.end_rule, self.title)

    def _take_pragma(self, name: str, value: str, line: int) -> None:
        if numbered := re.fullmatch("player([0-9])", name):
            self._declare(int(numbered[1]), value)
        elif name == "note":
            self._note(value)
        elif name == "title":
            self.title = value[:200]
        elif name == "pwuca-resigned":
            self._add(Entry("resign", self._player(value), line=line))
        else:
            self.setup.read(name, value)

    def _declare(self, number: int, value: str) -> None:
        if not value:
            raise _unreadable(f"#player{number}")
        nick, *name = value.split()
        if self.entries:
            # A late pragma can still name somebody who has moved.
            self.players[self._player(nick)] = _named(nick, name)
            return
        if number in self.declared or any(player.nick == nick for player in self.players):
            raise Illegal("same_player", _("This repeats a player: %(nick)s."), nick=nick[:40])
        self._check_room()
        at = sum(other < number for other in self.declared)
        self.declared.insert(at, number)
        self.players.insert(at, _named(nick, name))

    def _player(self, nick: str) -> int:
        for spell in (str, str.casefold):
            for at, player in enumerate(self.players):
                if spell(player.nick) == spell(nick):
                    return at
        if len(self.declared) > 1 or not nick:
            raise Illegal(
                "unknown_player", _("%(nick)s is not one of the players."), nick=repr(nick[:40])
            )
        self._check_room()
        self.players.append(_named(nick, []))
        return len(self.players) - 1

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


def _named(nick: str, name: list[str]) -> Player:
    return Player(nick, (" ".join(name) or nick)[:MAX_NAME_LENGTH])


def _unreadable(text: str) -> Illegal:
    return Illegal("unreadable_line", _("This cannot be read: %(text)s."), text=repr(text[:80]))
