"""The actions and state of one round of Codewords."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, SerializerFunctionWrapHandler, model_serializer

from dictionary.lexicon.spelling import tidy
from games.rules.codewords.options import MAX_SIDE, Options
from games.rules.contract import Json, Model, Resign

Colour = Literal["red", "blue", "white", "black"]
Phase = Literal["hint", "guess", "needs_master", "needs_player", "over"]

TEAMS = (0, 1)
TEAM_COLOURS: tuple[Colour, Colour] = ("red", "blue")
SETTLE_SECONDS = 30
MAX_HINT_LENGTH = 50
MAX_CARDS = MAX_SIDE * MAX_SIDE


class Hint(Model):
    type: Literal["hint"]
    word: Annotated[str, Field(max_length=200), AfterValidator(tidy)]
    count: Annotated[int, Field(strict=True, ge=0, le=MAX_CARDS)] | None
    """None is unlimited."""
    meant: Annotated[
        tuple[Annotated[int, Field(strict=True, ge=0, lt=MAX_CARDS)], ...],
        Field(max_length=MAX_CARDS),
    ] = ()
    """The indexes of the cards that it is for, which are told once the round is over."""

    @model_serializer(mode="wrap")
    def _as_sent(self, dump: SerializerFunctionWrapHandler) -> Json:
        """A hint that is sent again must equal the stored one, which may be older than `meant`."""
        return {name: value for name, value in dump(self).items() if name != "meant" or value}


class Vote(Model):
    type: Literal["vote"]
    index: Annotated[int, Field(strict=True, ge=0, lt=MAX_CARDS)]


class EndTurn(Model):
    """A vote to end the turn."""

    type: Literal["end_turn"]


class Retract(Model):
    """Take one's vote back."""

    type: Literal["retract"]


class Settle(Model):
    """Go with the leading choice, once the vote has been open for long enough."""

    type: Literal["settle"]


class TakeOver(Model):
    """A guesser replaces the game master who left."""

    type: Literal["take_over"]


class Redeal(Model):
    """End a round that cannot go on, with no point."""

    type: Literal["redeal"]


Action = Annotated[
    Hint | Vote | EndTurn | Retract | Settle | TakeOver | Redeal | Resign,
    Field(discriminator="type"),
]


class Ballot(Model):
    seat: int
    index: int | None
    """None ends the turn."""


class OpenHint(Model):
    word: str
    count: int | None
    guesses: int = 0


class Meaning(Model):
    team: int
    word: str
    count: int | None
    cards: tuple[int, ...]


class Ending(Model):
    winner: int | None
    reason: Literal["all_found", "assassin", "short_handed"]


class State(Model):
    options: Options
    round: int
    points: tuple[int, int]
    words: tuple[str, ...]
    colours: tuple[Colour, ...]
    turned: tuple[int, ...] = ()
    """Card indexes, in the order that they were turned."""
    teams: tuple[int, ...]
    """By seat."""
    masters: tuple[int | None, int | None]
    """By team; None while nobody replaces one who left."""
    seen_solution: tuple[int, ...]
    """Every seat that is or was a game master in this round."""
    gone: tuple[int, ...] = ()
    turn: int
    hint: OpenHint | None = None
    ballots: tuple[Ballot, ...] = ()
    """Oldest first."""
    first_vote_time: float | None = None
    ending: Ending | None = None
    meanings: tuple[Meaning, ...] = ()
    """Of the hints that named their cards, oldest first. As secret as the colours."""

    def players(self, team: int) -> list[int]:
        return [s for s, own in enumerate(self.teams) if own == team and s not in self.gone]

    def guessers(self, team: int) -> list[int]:
        return [seat for seat in self.players(team) if seat not in self.seen_solution]

    def cards_left(self, team: int) -> int:
        colour = TEAM_COLOURS[team]
        return sum(own == colour and at not in self.turned for at, own in enumerate(self.colours))

    @property
    def short_teams(self) -> list[int]:
        """The teams that cannot field both a game master and a guesser."""
        return [team for team in TEAMS if len(self.players(team)) < 2]

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        if self.short_teams:
            return "needs_player"
        if self.hint:
            return "guess"
        return "needs_master" if self.masters[self.turn] is None else "hint"

    @property
    def votes_needed(self) -> int:
        return 1 if self.options.anyone_decides else len(self.guessers(self.turn)) // 2 + 1

    @property
    def guesses_left(self) -> int | None:
        """None when there is no limit, as after a hint of zero or unlimited."""
        if self.hint and self.hint.count and self.options.limit_guesses:
            return self.hint.count + 1 - self.hint.guesses
        return None
