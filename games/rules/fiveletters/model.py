"""Five Letters' options, actions and state."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from dictionary.lexicon import languages
from games.rules.contract import Model, Resign
from games.rules.contract import gettext_noop as _
from games.rules.language import LanguageCode

MAX_GUESS_LENGTH = 100
MOST_TRIES = 6

LANGUAGE_NAMES = {code: language.name for code, language in languages.installed().items()}

Status = Literal["playing", "solved", "failed", "resigned", "timed_out"]


class Options(Model):
    language: LanguageCode = Field("en", title=_("Language of the word"))
    tries: int = Field(MOST_TRIES, ge=5, le=MOST_TRIES, title=_("Tries"))
    hard_mode: bool = Field(
        False,
        title=_("Hard mode"),
        description=_("Greens stay in place, and every letter you have found must be used."),
    )
    own_letters: bool = Field(
        False,
        title=_("Words with letters such as Ñ or Ä"),
        description=_("Without this, every answer is typed with A to Z."),
    )


class Guess(Model):
    type: Literal["guess"]
    word: Annotated[str, Field(max_length=MAX_GUESS_LENGTH)]


Action = Annotated[Guess | Resign, Field(discriminator="type")]


class Material(Model):
    answer: str
    """As tiles: `lapiz`."""
    spelling: str
    """As it is written: `lápiz`."""
    dealt_at: float
    day: date | None = None
    """Set for a daily word, which other people are playing too."""


class Player(Model):
    guesses: tuple[str, ...] = ()
    status: Status = "playing"
    seconds: float | None = None
    """How long the player took to solve it."""


class State(Model):
    options: Options
    material: Material
    players: tuple[Player, ...]

    @property
    def still_playing(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.status == "playing"]

    def with_player(self, seat: int, player: Player) -> "State":
        players = (*self.players[:seat], player, *self.players[seat + 1 :])
        return self.but(players=players)
