"""The bodies and answers of the events' routes."""

from datetime import datetime
from typing import Literal

from ninja import Schema
from pydantic import AwareDatetime, Field

from events import homework, rounds
from games.clocks import DAY
from games.rules.contract import Json
from games.views.clock_input import ClockFields

Number = Field(ge=0, le=2**62)


class NewEvent(ClockFields):
    format: Literal["swiss", "league", "homework"]
    game: str
    options: Json = {}
    title: str = Field("", max_length=200)
    public: bool = False
    rated: bool = False
    rounds: int | None = Field(None, ge=1, le=rounds.MAX_ROUNDS)
    break_seconds: int | None = Field(30, ge=0, le=14 * DAY, description="Null: by hand.")
    tries: int = Field(1, ge=1, le=homework.MAX_TRIES)
    starts_at: AwareDatetime | None = None
    ends_at: AwareDatetime | None = None


class Listed(Schema):
    code: str
    link: str
    title: str
    format: str
    game: str
    status: str = Field(description="open, running or finished.")
    public: bool
    rated: bool
    starts_at: datetime | None
    ends_at: datetime | None


class Events(Schema):
    items: list[Listed]


class TableOut(Schema):
    id: int
    round: int
    game_id: str | None
    watch_key: str | None
    players: list[str] = Field(description="By seat. The first moves first.")
    points: list[float] | None
    basis: str


class ByeOut(Schema):
    round: int
    name: str
    points: float


class StandingOut(Schema):
    id: int
    name: str
    place: int
    points: float
    tie_break: float
    status: str


class EventOut(Listed, ClockFields):
    options: Json
    round: int
    rounds: int | None
    break_seconds: int | None
    tries: int
    tables: list[TableOut]
    byes: list[ByeOut]
    standings: list[StandingOut]
    log: list[str]


class AnswerOut(Schema):
    word: str
    typed: str
    right: bool


class PupilOut(Schema):
    name: str
    tries: int
    answers: list[AnswerOut]


class Results(Schema):
    items: list[PupilOut]


class ById(Schema):
    id: int = Number


class Correction(ById):
    outcome: Literal["1-0", "draw", "0-1", "0-0"]


class Announcement(Schema):
    text: str = Field(max_length=2000)


class NewRound(Schema):
    round: int = Number
