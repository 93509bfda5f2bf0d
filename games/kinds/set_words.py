"""Words that are chosen before any game starts, and what players made of them."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.contract import Json
from pwuca_core.refusals import Refusal


@dataclass(frozen=True)
class SetWords:
    """`start_game` takes `options` and `material`, for any number of games.

    Each game has all the words, in an order that follows its seed, and no player can change them.
    Neither part holds a list's key, and neither needs the list any more. The material is secret.
    """

    options: Json
    material: Json
    words: list[tuple[str, str]]
    """Each with its clue, or ""."""

    def __post_init__(self) -> None:
        if not self.words:
            raise no_words()


class Answer(NamedTuple):
    word: str
    typed: str
    """Empty if they gave none."""
    right: bool
    clue: str
    """As the players saw it."""


def no_words() -> Refusal:
    return Refusal("no_words", _("That list has no word that this game can ask for."), 409)
