"""What every game's rules provide, and the small types they speak in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter

from games.rules.draws import Draws

Json = dict[str, Any]


def gettext_noop(message: str) -> str:
    """Mark a message for translation. It is translated at the edge, for each reader."""
    return message


class Illegal(Exception):
    """The rules refuse. `message` is untranslated, with a `%(name)s` for each of `params`."""

    def __init__(self, code: str, message: str, **params: str | int) -> None:
        super().__init__(message % params)
        self.code = code
        self.message = message
        self.params = params


class Model(BaseModel):
    """The base of options, actions and states."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """A copy with those fields changed. It is not validated."""
        return self.model_copy(update=changes)


class Resign(Model):
    """Every game takes this from any seat that is still in, in or out of turn."""

    type: Literal["resign"]


class Timeout(Model):
    """The seat's clock ran out, or the table skipped it. Only the server sends this."""

    type: Literal["timeout"]


class Join(Model):
    """A latecomer takes the next seat number. Only the server sends this."""

    type: Literal["join"]
    team: int | None = None


@dataclass(frozen=True)
class Need:
    """Something to fetch before an action can be judged, such as a verdict on a word."""

    name: str
    params: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Facts:
    """All that an action may learn of the world. It is stored with the move."""

    time: float
    """Seconds since the epoch at which the action reached the server."""
    found: Mapping[str, Any] = field(default_factory=dict)
    """The JSON answer to each need, by its name."""


@dataclass(frozen=True)
class Viewer:
    seat: int | None
    """None is a spectator."""
    hindsight: bool = False
    """True when an earlier position of a finished game is shown: secrets may be told."""


@dataclass(frozen=True)
class Outcome:
    ranks: tuple[int, ...]
    """By seat. 1 is best, and equal ranks draw. Someone alone wins with 1 and loses with 2."""
    scores: tuple[int, ...] | None = None
    void: bool = False
    """The game ended with no result, and counts for nobody."""


StateT = TypeVar("StateT", bound=Model)
OptionsT = TypeVar("OptionsT", bound=Model)


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    events: Sequence[Json] = ()
    """What happened, each with a `type`. Logs and replays show these through `view_event`."""
    changes_position: bool = True
    """Whether actions chosen before this one are now stale."""
    restarts_clock: bool = True


class Rules(ABC, Generic[OptionsT, StateT]):
    """One version of one game. Methods read no clock, database or network."""

    version: ClassVar[int] = 1
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]
    teams: ClassVar[int] = 0
    """How many teams there are; 0 when each seat plays for itself."""
    takes_latecomers: ClassVar[bool] = False
    """Whether `apply` handles `Join`."""

    options_model: type[OptionsT]
    """Every field has a default and a `title`; the lobby's form is made from it."""
    state_model: type[StateT]
    actions: ClassVar[TypeAdapter[Any]]
    """What players may send: a union on `type` that includes `Resign`."""

    @abstractmethod
    def setup(
        self, options: OptionsT, teams: Sequence[int | None], material: Json, draws: Draws
    ) -> StateT:
        """The first state, or `Illegal`. `teams` has one entry a seat."""

    def needs(self, state: StateT, seat: int, action: Any) -> Sequence[Need]:
        """What to fetch first. Raise `Illegal` here too, so that a refusal costs no look-up."""
        return ()

    @abstractmethod
    def apply(self, state: StateT, seat: int, action: Any, facts: Facts) -> Step[StateT]:
        """The next state, or `Illegal`.

        `action` is one of `actions`, a `Join`, or a `Timeout` for a seat that is waited on.
        The caller has checked that the game is not over.
        """

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> Json:
        """What `viewer` may know. With `view_event`, the only way out of the server."""

    @abstractmethod
    def view_event(self, state: StateT, event: Json, viewer: Viewer) -> Json | None:
        """What `viewer` may know of a past event, if anything. `state` is the latest."""

    @abstractmethod
    def waiting_on(self, state: StateT) -> Sequence[int]:
        """The seats whose clock is running. Empty once the game is over."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """None while the game goes on."""

    def clock_seconds(self, state: StateT, table_seconds: int | None) -> int | None:
        """The time for the turn that starts in `state`, given the table's clock."""
        return table_seconds

    def charge_overtime(self, step: Step[StateT], minutes: Sequence[int]) -> Step[StateT]:
        """The game's last step, after each seat has paid for its started minutes of overtime."""
        return step


AnyRules = Rules[Any, Any]
