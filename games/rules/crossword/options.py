"""What a host can choose, and the equipment that it comes to."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from dictionary.lexicon.languages import DEFAULT
from games.rules.contract import Json, Model
from games.rules.contract import gettext_noop as _
from games.rules.crossword.board import Equipment
from games.rules.crossword.layout import MAX_SIDE, MIN_SIDE, check_size, read_layout
from games.rules.crossword.presets import house_layout, preset
from games.rules.crossword.tiles import read_tiles
from games.rules.language import LanguageCode

MIN_RACK = 2
MAX_RACK = 12
MAX_BINGO_BONUS = 500

Judging = Literal["permissive", "checked", "challenge"]
ChallengeRule = Literal["double", "single", "five_points"]
WORD_LISTS = {
    "tiles": _("Tiles: every short and odd word that players expect"),
    "standard": _("Standard: the words of a desk dictionary"),
    "full": _("Full: rare words too"),
}
CLUB: Json = {"dictionary": "challenge", "challenge_rule": "five_points", "word_list": "tiles"}
"""What the club preset means for the options that are not given."""
_PRINTABLE = r"^[^\x00-\x1f]*$"
_SIDE: Json = {"advanced": True, "enum": list(range(MIN_SIDE, MAX_SIDE + 1, 2))}


class Options(Model):
    language: LanguageCode = DEFAULT
    preset: Literal["house", "tournament", "club"] = Field(
        "house",
        title=_("Board and tiles"),
        json_schema_extra={
            "choices": {
                "house": _("House: our own board and tiles"),
                "tournament": _("Tournament: the familiar ones"),
                "club": _("Club: tournament set, five-point challenge and a clock"),
            }
        },
    )
    dictionary: Judging = Field(
        "permissive",
        title=_("Words that are not in the list"),
        json_schema_extra={
            "choices": {
                "permissive": _("Permissive: marked, but allowed"),
                "checked": _("Checked: refused"),
                "challenge": _("Challenge: allowed unless challenged"),
            }
        },
    )
    challenge_rule: ChallengeRule = Field(
        "double",
        title=_("A wrong challenge"),
        json_schema_extra={
            "choices": {
                "double": _("Double: loses the turn"),
                "single": _("Single: costs nothing"),
                "five_points": _("Five points: gives the other player 5 for each word"),
            }
        },
    )
    word_list: str = Field(
        "standard",
        min_length=1,
        max_length=100,
        pattern=_PRINTABLE,
        title=_("Word list"),
        json_schema_extra={"choices": dict(WORD_LISTS)},
    )
    """A built-in list, or the name of one of the site's lexicons."""
    own_list: str = Field(
        "",
        max_length=100,
        pattern=_PRINTABLE,
        title=_("A list of your own"),
        description=_("It takes the place of the word list."),
    )
    width: int = Field(15, title=_("Squares across"), json_schema_extra=_SIDE)
    height: int = Field(15, title=_("Squares down"), json_schema_extra=_SIDE)
    layout: str = Field(
        "",
        max_length=4000,
        title=_("Your own layout"),
        description=_(
            "One line a row: . is plain, d and t double and triple a letter, "
            "D and T a word. It sets the board's size too."
        ),
        json_schema_extra={"advanced": True, "multiline": True},
    )
    tiles: str = Field(
        "",
        max_length=2000,
        title=_("Your own tiles"),
        description=_("Every letter with its count and value, as in A 9 1, B 2 3. ? is the blank."),
        json_schema_extra={"advanced": True, "multiline": True},
    )
    rack_size: int = Field(
        7,
        ge=MIN_RACK,
        le=MAX_RACK,
        title=_("Tiles on a rack"),
        json_schema_extra={"advanced": True},
    )
    bingo_bonus: int | None = Field(
        None,
        ge=0,
        le=MAX_BINGO_BONUS,
        title=_("Bingo bonus"),
        description=_("For playing a whole rack. Leave it empty for the preset's."),
        json_schema_extra={"advanced": True},
    )
    seed: str = Field(
        "",
        max_length=100,
        pattern=_PRINTABLE,
        title=_("Shuffle seed"),
        description=_("The same seed gives the same tiles. A game with a seed is unrated."),
        json_schema_extra={"advanced": True},
    )

    @model_validator(mode="before")
    @classmethod
    def _follows_preset(cls, given: Any) -> Any:
        return CLUB | given if isinstance(given, dict) and given.get("preset") == "club" else given

    @model_validator(mode="after")
    def _describes_equipment(self) -> Self:
        check_size(self.width, self.height)
        self._changes()
        return self

    def equipment(self) -> Equipment:
        changes = self._changes()
        if "layout" not in changes and (self.width, self.height) != (15, 15):
            changes["layout"] = house_layout(self.width, self.height)
        return preset(self.preset, self.language).model_copy(update=changes)

    def _changes(self) -> dict[str, object]:
        changes: dict[str, object] = {"rack_size": self.rack_size}
        if self.layout.strip():
            changes["layout"] = read_layout(self.layout)
        if self.tiles.strip():
            changes["tiles"] = read_tiles(self.tiles)
        if self.bingo_bonus is not None:
            changes["bingo_bonus"] = self.bingo_bonus
        return changes
