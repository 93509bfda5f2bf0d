"""The options of Codewords, and the grid that they make."""

from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from games.rules.contract import Illegal, Model
from games.rules.contract import gettext_noop as _
from games.rules.language import LanguageCode

MIN_SIDE = 3
MAX_SIDE = 8
MIN_CLOCK_SECONDS = 10
MAX_CLOCK_SECONDS = 3600


class Shares(NamedTuple):
    """How many cards there are of each sort."""

    starting_team: int
    other_team: int
    white: int
    black: int


class Options(Model):
    language: LanguageCode = Field("en", title=_("Language of the cards"))
    word_list: str = Field("", max_length=100, title=_("Your own word list"))
    word_list_use: Literal["alone", "mixed"] = Field(
        "alone",
        title=_("Play your own list"),
        json_schema_extra={
            "choices": {
                "alone": _("Alone"),
                "mixed": _("Mixed in: about half of the cards"),
            }
        },
    )
    rows: int = Field(5, ge=MIN_SIDE, le=MAX_SIDE, title=_("Rows"))
    columns: int = Field(5, ge=MIN_SIDE, le=MAX_SIDE, title=_("Columns"))
    assassins: int = Field(
        1,
        ge=0,
        le=MAX_SIDE * MAX_SIDE,
        title=_("Assassins"),
        description=_("A team that turns one loses at once."),
        json_schema_extra={"advanced": True},
    )
    limit_guesses: bool = Field(
        False,
        title=_("Limit the guesses"),
        description=_("A turn ends after the hint’s number plus one."),
        json_schema_extra={"advanced": True},
    )
    anyone_decides: bool = Field(
        False,
        title=_("Any one guesser decides"),
        description=_("Otherwise more than half of a team’s guessers must agree."),
        json_schema_extra={"advanced": True},
    )
    computer_role: Literal["rotate", "master", "guesser"] = Field(
        "rotate",
        title=_("Computer players on a team with people"),
        json_schema_extra={
            "advanced": True,
            "choices": {
                "rotate": _("Take turns as game master"),
                "master": _("Always give the hints"),
                "guesser": _("Always guess"),
            },
        },
    )
    hint_seconds: int | None = Field(
        None,
        ge=MIN_CLOCK_SECONDS,
        le=MAX_CLOCK_SECONDS,
        title=_("Seconds to give a hint"),
        description=_("Leave it empty to follow the lobby’s clock."),
        json_schema_extra={"advanced": True},
    )
    guess_seconds: int | None = Field(
        None,
        ge=MIN_CLOCK_SECONDS,
        le=MAX_CLOCK_SECONDS,
        title=_("Seconds for a turn’s guesses"),
        description=_("Leave it empty to follow the lobby’s clock."),
        json_schema_extra={"advanced": True},
    )

    @property
    def card_count(self) -> int:
        return self.rows * self.columns

    @property
    def shares(self) -> Shares:
        """The proportions of the 5×5 grid, where the second team has 8 cards."""
        second = round(self.card_count * 8 / 25)
        white = self.card_count - 2 * second - 1 - self.assassins
        return Shares(second + 1, second, white, self.assassins)

    @model_validator(mode="after")
    def _check_possible(self) -> Self:
        shares = self.shares
        if shares.white < 0:
            raise Illegal(
                "too_many_assassins",
                _(
                    "The teams take %(taken)s of a %(rows)s×%(columns)s grid’s cards,"
                    " which leaves room for %(most)s assassins at most."
                ),
                taken=shares.starting_team + shares.other_team,
                rows=self.rows,
                columns=self.columns,
                most=shares.white + shares.black,
            )
        return self
