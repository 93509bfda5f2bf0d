from django.http import HttpRequest
from ninja import Router

from accounts.access import person
from accounts.api import ANYONE
from events import access, creating, entering, homework, listing, marking, organising
from events.api.describing import described, listed
from events.api.schemas import (
    Announcement,
    AnswerOut,
    ById,
    Correction,
    EventOut,
    Events,
    NewEvent,
    NewRound,
    PupilOut,
    Results,
)
from events.models import Event
from games.kinds import find_kind
from games.rules.contract import Json
from lobbies.api import Started
from lobbies.forms import accepted_title
from pwuca_core.api import answers

router = Router()


@router.post("", response=answers(EventOut), url_name="events")
def create(request: HttpRequest, body: NewEvent) -> EventOut:
    """The organiser plays only after joining."""
    event = Event(
        format=body.format,
        kind_slug=find_kind(body.game).slug,
        options=body.options,
        title=accepted_title(body.title),
        is_public=body.public,
        is_rated=body.rated,
        rounds=body.rounds if body.format == "swiss" else None,
        break_seconds=body.break_seconds,
        tries=body.tries,
        starts_at=body.starts_at,
        ends_at=body.ends_at,
        **vars(body.clock),
    )
    return described(request, creating.create(person(request), event).code)


@router.get("", auth=ANYONE, response=answers(Events), url_name="events")
def public(request: HttpRequest) -> Events:
    """The public ones that are open or running."""
    return Events(items=[listed(request, each) for each in listing.public()[:100]])


@router.get("/{code}", auth=ANYONE, response=answers(EventOut), url_name="event")
def describe(request: HttpRequest, code: str) -> EventOut:
    """Its tables of every round, and its standings. Homework shows a pupil only their own."""
    return described(request, code)


@router.post("/{code}/join", response=answers(EventOut), url_name="join-event")
def join(request: HttpRequest, code: str) -> EventOut:
    """Enter, or come back after a missed round."""
    entering.join(access.requested_event(request, code), person(request))
    return described(request, code)


@router.post("/{code}/leave", response=answers(Json), url_name="leave-event")
def leave(request: HttpRequest, code: str) -> Json:
    """In a league this forfeits the games that are left."""
    entering.leave(access.requested_event(request, code), person(request))
    return {}


@router.post("/{code}/start", response=answers(EventOut), url_name="start-event")
def start(request: HttpRequest, code: str) -> EventOut:
    """For the organiser. During a break, it starts the next round."""
    organising.start(access.requested_event(request, code), person(request))
    return described(request, code)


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
