"""The pragmas that say which board, tiles, end rule and word list a recorded game used.

Other programs refuse a pragma that they do not know, so an export says these in `#description`.
"""

import re
from dataclasses import dataclass, field

from dictionary.lexicon import languages
from games.rules.contract import Illegal
from games.rules.contract import gettext_noop as _
from games.rules.crossword.board import Equipment
from games.rules.crossword.gcg.record import EndRule, Record, usual_end_rule
from games.rules.crossword.layout import read_layout
from games.rules.crossword.options import MAX_BINGO_BONUS, MAX_RACK, MIN_RACK
from games.rules.crossword.presets import TOURNAMENT, preset
from games.rules.crossword.tiles import read_tiles

OTHER_LEXICONS = {
    "French": "FRA|ODS",
    "German": "RD|DEUTSCH",
    "Spanish": "FISE|FILE",
    "Catalan": "DISC",
    "Norwegian": "NSF",
    "Polish": "OSPS",
    "Dutch": "DSW|SWL",
}
"""Word lists, by the start of their names, whose games use other tiles than the English ones."""

USUAL_VARIANTS = {"classic", "crosswordgame", "standard"}

MARK = "Played on PWUCA"
"""A description that starts with this goes on with settings: `; rack-size: 8; bingo-bonus: 40`."""
MAX_SETTING_LENGTH = 2000


@dataclass
class Setup:
    equipment: Equipment = TOURNAMENT
    end_rule: EndRule | None = None
    word_list: str = ""
    language: str = languages.DEFAULT
    lexicon: str = ""
    resigned: dict[int, int] = field(default_factory=dict)
    """By player, how many moves came before they left."""

    def read(self, name: str, value: str) -> None:
        """Take in one pragma. Those that have no bearing on the game are passed over."""
        match name:
            case "description" if value.startswith(f"{MARK};"):
                for setting in value.split(";")[1:]:
                    key, _colon, text = map(str.strip, setting.partition(":"))
                    self._set(key, text, f"description {key}")
            case _ if name.startswith("pwuca-"):
                self._set(name.removeprefix("pwuca-"), value, name)
            case "tile-distribution" | "letter-distribution" | "alphabet":
                if value:
                    self._speak(value, value)
            case "lexicon":
                self.lexicon = value[:100]
                for language, names in OTHER_LEXICONS.items():
                    if re.match(f"({names})(?![A-Z])", value.upper()):
                        self._speak(language, f"{language} ({value})")
            case "board-layout" | "game-type" if value and value.lower() not in USUAL_VARIANTS:
                raise _unknown(name, value)

    def _speak(self, name: str, as_written: str) -> None:
        """Take the tournament tiles of the language that has this English name or code."""
        for code, language in languages.installed().items():
            if name.lower() in (code, language.name.lower()):
                if self.equipment.tiles == preset("tournament", self.language).tiles:
                    self._change(tiles=preset("tournament", code).tiles)
                self.language = code
                return
        raise _unknown_alphabet(as_written)

    def _set(self, key: str, value: str, pragma: str) -> None:
        if len(value) > MAX_SETTING_LENGTH:
            raise _unknown(pragma[:40], value)
        match key:
            case "board":
                self._change(layout=read_layout(value))
            case "tiles":
                self._change(tiles=read_tiles(value))
            case "rack-size":
                self._change(rack_size=_number(pragma, value, MIN_RACK, MAX_RACK))
            case "bingo-bonus":
                self._change(bingo_bonus=_number(pragma, value, 0, MAX_BINGO_BONUS))
            case "end-rule":
                if value.lower() not in ("double", "transfer"):
                    raise _unknown(pragma, value)
                self.end_rule = "double" if value.lower() == "double" else "transfer"
            case "language":
                # Where the language is not installed, the tiles that follow still score the game.
                if value.lower() in languages.installed():
                    self.language = value.lower()
            case "word-list":
                self.word_list = value.lower()[:40]
            case "resigned":
                if not (found := re.fullmatch("player ([1-9]) after move ([0-9]{1,4})", value)):
                    raise _unknown(pragma, value)
                self.resigned[int(found[1]) - 1] = int(found[2])

    def _change(self, **changes: object) -> None:
        self.equipment = self.equipment.model_copy(update=changes)


def description(record: Record) -> str:
    """The text that states a record's unusual rules, which is empty if it has none."""
    usual = _settings(TOURNAMENT, usual_end_rule(record.entries), "")
    actual = _settings(record.equipment, record.end_rule, record.word_list)
    settings = [f"{key}: {value}" for key, value in actual.items() if value != usual[key]]
    if record.language != languages.DEFAULT:
        settings.insert(0, f"language: {record.language}")
    left = [(at, entry.player) for at, entry in enumerate(record.entries) if entry.kind == "resign"]
    for earlier, (at, player) in enumerate(left):
        settings.append(f"resigned: player {player + 1} after move {at - earlier}")
    return "; ".join([MARK, *settings]) if settings else ""


def _settings(equipment: Equipment, end_rule: EndRule, word_list: str) -> dict[str, object]:
    return {
        "word-list": word_list,
        "rack-size": equipment.rack_size,
        "bingo-bonus": equipment.bingo_bonus,
        "end-rule": end_rule,
        "tiles": equipment.tiles.as_text(),
        "board": "/".join(equipment.layout),
    }


def _number(name: str, value: str, least: int, most: int) -> int:
    if not (re.fullmatch("[0-9]{1,4}", value) and least <= int(value) <= most):
        raise Illegal(
            "bad_pragma",
            _("#%(pragma)s takes a number from %(least)s to %(most)s."),
            pragma=name,
            least=least,
            most=most,
        )
    return int(value)


def _unknown(name: str, value: str) -> Illegal:
    return Illegal(
        "bad_pragma",
        _("A game with #%(pragma)s %(value)s cannot be scored here."),
        pragma=name,
        value=repr(value[:40]),
    )


def _unknown_alphabet(name: str) -> Illegal:
    return Illegal(
        "unknown_alphabet",
        _("The alphabet %(name)s is unknown. This site has no tiles for it."),
        name=repr(name[:40]),
    )
