from datetime import datetime
from typing import Literal

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import AwareDatetime, Field

from accounts.access import person, visitor
from accounts.api import ANYONE
from events import access, creating, entering, homework, listing, marking, organising, rounds
from events.models import Event
from events.overview import Overview, OwnPart
from games.clocks import DAY
from games.kinds import find_kind
from games.rules.contract import Json
from games.views.clock_input import ClockFields
from lobbies.api import Started
from lobbies.forms import clean_title
from pwuca_core.addresses import public_url
from pwuca_core.api import answers
from pwuca_core.refusals import Refusal

router = Router()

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


def _listed(request: HttpRequest, event: Event) -> Listed:
    return Listed(
        code=event.code,
        link=public_url(request, event.get_absolute_url()),
        title=str(event),
        format=event.format,
        game=event.kind_slug,
        status=event.status,
        public=event.is_public,
        rated=event.is_rated,
        starts_at=event.starts_at,
        ends_at=event.ends_at,
    )


def _describe(request: HttpRequest, code: str) -> EventOut:
    event = access.requested_event(request, code)
    overview, kind, own = Overview(event), event.kind, OwnPart(event, visitor(request))
    # A round is told once all its games have begun.
    is_dealing = event.is_swiss and event.round and not (event.dealt_at or event.is_finished)
    told = event.round - bool(is_dealing)
    if event.is_homework:
        tables = overview.tables if own.is_organiser else own.tables
    else:
        tables = [each for each in overview.tables if each.round <= told]
    return EventOut(
        **dict(_listed(request, event)),
        **vars(event.clock),
        options=kind.public_options(event.options) if kind.is_installed and event.options else {},
        round=told,
        rounds=event.rounds,
        break_seconds=event.break_seconds,
        tries=event.tries,
        tables=[
            TableOut(
                id=each.pk,
                round=each.round,
                game_id=each.game_id,
                watch_key=vars(each)["watch_key"],
                players=[str(player) for player in (each.first, each.second) if player],
                points=[each.first_points, each.second_points] if each.basis else None,
                basis=each.basis,
            )
            for each in tables
            if each.second_id or event.is_homework
        ],
        byes=[
            ByeOut(round=each.round, name=str(each.first), points=each.first_points)
            for each in tables
            if not (each.second_id or event.is_homework)
        ],
        standings=[
            StandingOut(
                id=row.entrant.pk,
                name=str(row.entrant),
                place=row.standing.place,
                points=row.standing.points,
                tie_break=row.standing.tie_break,
                status=row.entrant.status,
            )
            for row in ([] if event.is_homework else overview.rows)
        ],
        log=[str(act) for act in overview.acts],
    )


@router.post("", response=answers(EventOut), url_name="events")
def create(request: HttpRequest, body: NewEvent) -> EventOut:
    """The organiser plays only after joining."""
    try:
        title = clean_title(body.title)
    except ValidationError as error:
        raise Refusal("bad_title", error.messages[0]) from None
    event = Event(
        format=body.format,
        kind_slug=find_kind(body.game).slug,
        options=body.options,
        title=title,
        is_public=body.public,
        is_rated=body.rated,
        rounds=body.rounds if body.format == "swiss" else None,
        break_seconds=body.break_seconds,
        tries=body.tries,
        starts_at=body.starts_at,
        ends_at=body.ends_at,
        **vars(body.clock),
    )
    return _describe(request, creating.create(person(request), event).code)


@router.get("", auth=ANYONE, response=answers(Events), url_name="events")
def public(request: HttpRequest) -> Events:
    """The public ones that are open or running."""
    return Events(items=[_listed(request, each) for each in listing.public()[:100]])


@router.get("/{code}", auth=ANYONE, response=answers(EventOut), url_name="event")
def describe(request: HttpRequest, code: str) -> EventOut:
    """Its tables of every round, and its standings. Homework shows a pupil only their own."""
    return _describe(request, code)


@router.post("/{code}/join", response=answers(EventOut), url_name="join-event")
def join(request: HttpRequest, code: str) -> EventOut:
    """Enter, or come back after a missed round."""
    entering.join(access.requested_event(request, code), person(request))
    return _describe(request, code)


@router.post("/{code}/leave", response=answers(Json), url_name="leave-event")
def leave(request: HttpRequest, code: str) -> Json:
    """In a league this forfeits the games that are left."""
    entering.leave(access.requested_event(request, code), person(request))
    return {}


@router.post("/{code}/start", response=answers(EventOut), url_name="start-event")
def start(request: HttpRequest, code: str) -> EventOut:
    """For the organiser. During a break, it starts the next round."""
    organising.start(access.requested_event(request, code), person(request))
    return _describe(request, code)


@router.post("/{code}/withdraw", response=answers(Json), url_name="withdraw-entrant")
def withdraw(request: HttpRequest, code: str, body: ById) -> Json:
    """For the organiser, with an `id` from the standings."""
    organising.withdraw(access.requested_event(request, code), person(request), body.id)
    return {}


@router.post("/{code}/correct", response=answers(Json), url_name="correct-result")
def correct(request: HttpRequest, code: str, body: Correction) -> Json:
    """For the organiser, with a table's `id`."""
    event = access.requested_event(request, code)
    organising.correct(event, person(request), body.id, body.outcome)
    return {}


@router.post("/{code}/announce", response=answers(Json), url_name="announce")
def announce(request: HttpRequest, code: str, body: Announcement) -> Json:
    """For the organiser."""
    organising.announce(access.requested_event(request, code), person(request), body.text)
    return {}


@router.post("/{code}/rounds", response=answers(Json), url_name="add-round")
def add_round(request: HttpRequest, code: str, body: NewRound) -> Json:
    """For the organiser, with the new round's number."""
    organising.add_round(access.requested_event(request, code), person(request), body.round)
    return {}


@router.post("/{code}/end", response=answers(Json), url_name="end-event")
def end(request: HttpRequest, code: str) -> Json:
    """For the organiser."""
    organising.end_early(access.requested_event(request, code), person(request))
    return {}


@router.post("/{code}/play", response=answers(Started), url_name="play-homework")
def play(request: HttpRequest, code: str) -> Started:
    """The caller's try at homework: the one under way, or else a new one."""
    return Started(game_id=homework.play(access.requested_event(request, code), person(request)).pk)


@router.get("/{code}/results", response=answers(Results), url_name="homework-results")
def results(request: HttpRequest, code: str, first_try: bool = False) -> Results:
    """For the organiser of homework: each pupil's latest try, or their first."""
    grid = marking.of_homework(access.requested_event(request, code), person(request), first_try)
    return Results(
        items=[
            PupilOut(
                name=line.name,
                tries=line.tries,
                answers=[
                    AnswerOut(word=each.word, typed=each.typed, right=each.right)
                    for each in line.answers
                ],
            )
            for line in grid.lines
        ]
    )
