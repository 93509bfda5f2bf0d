"""An event, as the API tells it."""

from django.http import HttpRequest

from accounts.access import visitor
from events import access
from events.api.schemas import ByeOut, EventOut, Listed, StandingOut, TableOut
from events.models import Event
from events.overview import Overview, OwnPart
from pwuca_core.addresses import public_url


def listed(request: HttpRequest, event: Event) -> Listed:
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


def described(request: HttpRequest, code: str) -> EventOut:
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
        **dict(listed(request, event)),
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
