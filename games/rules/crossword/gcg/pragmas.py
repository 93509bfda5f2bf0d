"""The pragmas that say which board, tiles and end rule a recorded game used."""

import re
from dataclasses import dataclass

from games.rules.contract import Illegal
from games.rules.contract import gettext_noop as _
from games.rules.crossword.board import Equipment
from games.rules.crossword.gcg.record import EndRule
from games.rules.crossword.layout import read_layout
from games.rules.crossword.options import MAX_BINGO_BONUS, MAX_RACK, MIN_RACK
from games.rules.crossword.presets import TOURNAMENT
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


@dataclass
class Setup:
    equipment: Equipment = TOURNAMENT
    end_rule: EndRule = "double"

    def read(self, name: str, value: str) -> None:
        """Take in one pragma. Those that have no bearing on the score are passed over."""
        match name:
            case "pwuca-board":
                self._change(layout=read_layout(value))
            case "pwuca-tiles":
                self._change(tiles=read_tiles(value))
            case "pwuca-rack-size":
                self._change(rack_size=_number(name, value, MIN_RACK, MAX_RACK))
            case "pwuca-bingo-bonus":
                self._change(bingo_bonus=_number(name, value, 0, MAX_BINGO_BONUS))
            case "pwuca-end-rule":
                if value.lower() not in ("double", "transfer"):
                    raise _unknown(name, value)
                self.end_rule = "double" if value.lower() == "double" else "transfer"
            case "tile-distribution" | "letter-distribution" | "alphabet":
                if value.lower() not in ("", "english"):
                    raise _unknown_alphabet(value)
            case "lexicon":
                for language, names in OTHER_LEXICONS.items():
                    if re.match(f"({names})(?![A-Z])", value.upper()):
                        raise _unknown_alphabet(f"{language} ({value})")
            case "board-layout" | "game-type" if value and value.lower() not in USUAL_VARIANTS:
                raise _unknown(name, value)

    def lines(self) -> list[str]:
        return [
            f"#pwuca-board {'/'.join(self.equipment.layout)}",
            f"#pwuca-tiles {self.equipment.tiles.as_text()}",
            f"#pwuca-rack-size {self.equipment.rack_size}",
            f"#pwuca-bingo-bonus {self.equipment.bingo_bonus}",
            f"#pwuca-end-rule {self.end_rule}",
        ]

    def _change(self, **changes: object) -> None:
        self.equipment = self.equipment.model_copy(update=changes)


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
        _("The alphabet %(name)s is unknown. Only English tiles are built in."),
        name=repr(name[:40]),
    )
