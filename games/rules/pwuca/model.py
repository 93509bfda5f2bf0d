"""PWUCA's options, actions and state."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from dictionary.lexicon import languages
from dictionary.lexicon.languages import Language
from games.rules.contract import Illegal, Json, Model, Resign
from games.rules.contract import gettext_noop as _
from games.rules.language import LanguageCode

PENALTY_LETTERS = "PWUCA"
MAX_ANSWER_LENGTH = 100

Judge = Literal["everyday", "standard", "full", "api"]
Variant = Literal["both", "classic", "flip"]


class Options(Model):
    dictionary: Judge = Field(
        "standard",
        title=_("What completes a word"),
        json_schema_extra={
            "choices": {
                "everyday": _("Everyday: only words that most people know"),
                "standard": _("Standard: the words of a desk dictionary"),
                "full": _("Full: rare words too"),
                "api": _("Free Dictionary: the classic rule, looked up online"),
            }
        },
    )
    penalty_letters: int = Field(
        5,
        ge=1,
        le=len(PENALTY_LETTERS),
        title=_("Letters until you are out"),
        description=_("Fewer make a shorter game."),
    )
    min_length: int = Field(
        4,
        ge=3,
        le=6,
        title=_("Shortest word that counts"),
        description=_("For completing and defending alike."),
    )


class VariantOptions(Options):
    """From version 2."""

    variant: Variant = Field(
        "both",
        title=_("Variant"),
        description=_("Only the first can be rated."),
        json_schema_extra={
            "choices": {
                "both": _("Either end: the usual game"),
                "classic": _("Classic: letters go at the end only"),
                "flip": _("Flip: you may reverse the fragment first"),
            }
        },
    )
    language: LanguageCode = languages.DEFAULT
    own_list: str = Field(
        "",
        max_length=100,
        pattern=r"^[^\x00-\x1f]*$",
        title=_("A list of your own"),
        description=_("Only its words complete and defend."),
    )

    @model_validator(mode="before")
    @classmethod
    def _with_the_languages_defaults(cls, raw: Any) -> Any:
        """Where nearly every ending makes a word, a round needs another list or a longer word."""
        code = raw.get("language") if isinstance(raw, dict) else None
        language = languages.installed().get(code) if isinstance(code, str) else None
        declared = language.setting("pwuca", "defaults", {}) if language else {}
        defaults = {name: value for name, value in declared.items() if name in cls.model_fields}
        return defaults | raw if defaults else raw

    @model_validator(mode="after")
    def _check_judge(self) -> Self:
        if self.dictionary == "api" and self.language != "en":
            message = _("The Free Dictionary knows only English. Choose one of the lists.")
            raise Illegal("english_only", message)
        return self


def puzzle_options(language: str) -> VariantOptions:
    return VariantOptions.model_validate({"language": language, "penalty_letters": 1})


class Puzzle(Model):
    """A game's material, if it has any: seat 0 is to move at this fragment."""

    day: str
    fragment: str


class Start(Puzzle):
    """From version 2, a game starts from a fragment for more reasons than the daily puzzle."""

    day: str = ""
    kind: Literal["daily", "letter", "bluff", "avoid", "call", "defend", "opening"] = "daily"
    """`letter` and `bluff` are rated puzzles, the next three lessons, and the last a whole game."""


class Letter(Model):
    type: Literal["letter"]
    letter: Annotated[str, StringConstraints(min_length=1, max_length=2, to_lower=True)]
    """Two characters only as a letter and its accent. The rules check it against the alphabet."""
    side: Literal["left", "right"] = "right"


class FlippingLetter(Letter):
    """From version 2."""

    flip: bool = False


class Challenge(Model):
    type: Literal["challenge"]


class Defend(Model):
    type: Literal["defend"]
    word: Annotated[str, Field(max_length=MAX_ANSWER_LENGTH)]


class Concede(Model):
    type: Literal["concede"]


Action = Annotated[Letter | Challenge | Defend | Concede | Resign, Field(discriminator="type")]
VariantAction = Annotated[
    FlippingLetter | Challenge | Defend | Concede | Resign, Field(discriminator="type")
]


class State(Model):
    options: Options
    order: tuple[int, ...]
    penalties: tuple[int, ...]
    """By seat, how many letters it holds."""
    out: tuple[int, ...] = ()
    """Seats in the order that they left the game."""
    round: int = 1
    opener: int
    turn: int
    fragment: str = ""
    last_player: int | None = None
    last_side: Literal["left", "right"] | None = None
    challenger: int | None = None
    last_round: Json | None = None
    """The event that ended the previous round."""
    puzzle: Puzzle | None = None

    @property
    def variant(self) -> Variant:
        return "both"

    @property
    def language(self) -> Language:
        return languages.get(languages.DEFAULT)

    @property
    def list_version(self) -> int | None:
        return None

    @property
    def survivors(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.out]

    def next_after(self, seat: int) -> int:
        at = self.order.index(seat) + 1
        return next(other for other in self.order[at:] + self.order[:at] if other not in self.out)


class VariantState(State):
    options: VariantOptions
    puzzle: Start | None = None
    own_list_version: int | None = None

    @property
    def variant(self) -> Variant:
        return self.options.variant

    @property
    def language(self) -> Language:
        return languages.get(self.options.language)

    @property
    def list_version(self) -> int | None:
        return self.own_list_version
