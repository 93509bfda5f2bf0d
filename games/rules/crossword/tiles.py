"""A set of tiles: how many there are of each letter, and what each is worth."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from games.rules.contract import Illegal, Model
from games.rules.contract import gettext_noop as _

BLANK = "?"
MAX_TILES = 500
MAX_LETTERS = 60
MAX_VALUE = 99

_ENTRY = re.compile(r"(\S)[\s,:=]*([0-9]{1,4})[\s,:]+([0-9]{1,4})[\s,;]*")


class TileSet(Model):
    """Letters are capitals. Once played, a blank is the small form of its letter."""

    counts: dict[str, int]
    values: dict[str, int]

    @property
    def letters(self) -> list[str]:
        """What a blank may stand for."""
        return sorted(letter for letter in self.counts if letter != BLANK)

    def all_tiles(self) -> str:
        # Sorted, because a database may hand a JSON object back in any order.
        return "".join(tile * count for tile, count in sorted(self.counts.items()))

    def worth(self, tiles: Iterable[str]) -> int:
        return sum(self.values.get(tile, 0) for tile in tiles)

    def without(self, tiles: Iterable[str]) -> dict[str, int]:
        """How many of each tile are left besides these, which may be played blanks."""
        gone = Counter(map(on_rack, tiles))
        return {tile: max(0, count - gone[tile]) for tile, count in sorted(self.counts.items())}

    def as_text(self) -> str:
        tiles = sorted(self.counts, key=lambda tile: (tile == BLANK, tile))
        return ", ".join(f"{tile} {self.counts[tile]} {self.values[tile]}" for tile in tiles)


def on_rack(tile: str) -> str:
    """The rack tile that a played tile was."""
    return BLANK if tile.islower() else tile


def read_tiles(text: str) -> TileSet:
    """Entries of letter, count and value, such as `A 9 1, B 2 3, ? 2 0`, or one a line."""
    rest = unicodedata.normalize("NFC", text).strip()
    counts: dict[str, int] = {}
    values: dict[str, int] = {}
    while rest:
        entry = _ENTRY.match(rest)
        if not entry or not (entry[1] == BLANK or _has_two_cases(entry[1])):
            raise Illegal(
                "bad_tiles",
                _("The tiles cannot be read at %(entry)s. Give letter, count and value: A 9 1."),
                entry=repr(rest.splitlines()[0][:12]),
            )
        tile, rest = entry[1].upper(), rest[entry.end() :]
        if tile in counts:
            raise Illegal("bad_tiles", _("The tiles list %(letter)s twice."), letter=tile)
        counts[tile], values[tile] = int(entry[2]), int(entry[3])
    _check_limits(counts, values)
    return TileSet(counts=counts, values=values)


def _has_two_cases(char: str) -> bool:
    capital, small = char.upper(), char.upper().lower()
    return char.isalpha() and len(capital + small) == 2 and small != capital == small.upper()


def _check_limits(counts: dict[str, int], values: dict[str, int]) -> None:
    if values.get(BLANK):
        raise Illegal("bad_tiles", _("A blank scores nothing, so give ? the value 0."))
    if not 1 <= len(counts.keys() - {BLANK}) <= MAX_LETTERS:
        raise Illegal(
            "bad_tiles", _("The tiles need from 1 to %(most)s different letters."), most=MAX_LETTERS
        )
    if sum(counts.values()) > MAX_TILES:
        raise Illegal(
            "bad_tiles",
            _("That makes %(count)s tiles. The bag holds %(most)s at most."),
            count=sum(counts.values()),
            most=MAX_TILES,
        )
    if max(values.values()) > MAX_VALUE:
        raise Illegal("bad_tiles", _("A tile is worth %(most)s points at most."), most=MAX_VALUE)
