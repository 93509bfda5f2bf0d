from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponseBase
from ninja import Query, Router, Schema
from pydantic import Field

from accounts import limits
from accounts.access import person, visitor
from accounts.api import ANYONE
from games.archive import history, replays
from games.computer import reviews
from games.kinds import KINDS
from games.play import pace
from games.play.playing import Submission, play
from games.rules.contract import Json
from games.tables import access
from pwuca_core.api import answers
from pwuca_core.streaming import streamed_json

router = Router()

Number = Annotated[int, Field(ge=0, le=2**30)]


class SeatOut(Schema):
    name: str
    team: int | None
    rank: int | None
    score: int | None
    bot: int | None
    face: str


class MoveOut(Schema):
    number: int
    seat: int | None
    time: float
    events: list[Json]


class Snapshot(Schema):
    id: str
    game: str
    rules_version: int
    mode: str
    version: int
    status: Literal["playing", "finished", "abandoned"]
    my_seats: list[int]
    seat: int | None
    waiting_on: list[int]
    rated: bool
    annulled: bool
    seats: list[SeatOut]
    clock: dict[str, float | list[float] | None]
    warning: Json | None
    view: Json
    last_move: MoveOut | None


class Summary(Schema):
    id: str
    game: str
    status: str
    started_at: datetime
    players: list[str]
    result: str | None


class Games(Schema):
    items: list[Summary]
    next_page: int | None


class Moves(Schema):
    moves: list[MoveOut]


class Frames(Schema):
    frames: list[Json]


class Reviewed(Schema):
    review: Json | None


class Viewing(Schema):
    key: str = Field("", max_length=40, description="From a watch link or a permanent link.")
    seat: int | None = Field(None, description="For one who holds several seats.")
    spectate: bool = Field(False, description="Give the spectator's view, even to a player.")

    def user_id(self, request: HttpRequest) -> int | None:
        return None if self.spectate else request.user.pk


@router.get("", response=answers(Games), url_name="games")
def my_games(
    request: HttpRequest, page: Annotated[int, Field(ge=1, le=history.MAX_PAGE)] = 1
) -> Json:
    """The caller's games, newest first."""
    rows, has_more = history.page(history.seats_of(person(request)), page)
    items = [
        Summary(
            id=row.game.pk,
            game=row.game.kind,
            status=row.game.status,
            started_at=row.game.started_at,
            players=[seat.name for seat in row.seats],
            result=row.seat.result or None,
        )
        for row in rows
    ]
    return {"items": items, "next_page": page + 1 if has_more else None}


@router.get("/kinds", auth=ANYONE, response=answers(dict[str, Json]), url_name="kinds")
def kinds(request: HttpRequest) -> dict[str, Any]:
    """Each game's seats, and the JSON Schema of its options and actions."""
    return {
        slug: {
            "min_seats": kind.rules.min_seats,
            "max_seats": kind.rules.max_seats,
            "options": kind.rules.options_model.model_json_schema(),
            "actions": kind.rules.actions.json_schema(),
        }
        for slug, kind in KINDS.items()
    }


@router.get("/{game_id}", auth=ANYONE, response=answers(Snapshot), url_name="game")
def snapshot(request: HttpRequest, game_id: str, viewing: Query[Viewing]) -> Json:
    """The game now, as the caller may see it."""
    table = access.watchable(game_id, visitor(request), viewing.key)
    pace.note_opened(table, viewing.user_id(request))
    return table.snapshot(viewing.user_id(request), viewing.seat)


@router.post("/{game_id}/actions", response=answers(Snapshot), url_name="actions")
def act(request: HttpRequest, game_id: str, submission: Submission) -> Json:
    """Make a move. Sent again with the same key, it applies once."""
    user = person(request)
    return play(user, game_id, submission).snapshot(user.pk, submission.seat)


@router.get("/{game_id}/moves", auth=ANYONE, response=answers(Moves), url_name="moves")
def moves(
    request: HttpRequest, game_id: str, viewing: Query[Viewing], after: Number = 0
) -> HttpResponseBase:
    """Up to 1,000 moves that follow move `after`."""
    table = access.watchable(game_id, visitor(request), viewing.key)
    viewer = replays.viewer_for(table, viewing.user_id(request), viewing.seat)
    return streamed_json({"moves": replays.iter_log(table, viewer, after)}, limits.owner(request))


@router.get("/{game_id}/replay", auth=ANYONE, response=answers(Frames), url_name="replay")
def replay(
    request: HttpRequest, game_id: str, viewing: Query[Viewing], start: Number = 0
) -> HttpResponseBase:
    """Up to 1,000 positions, from version `start`."""
    table = access.watchable(game_id, visitor(request), viewing.key)
    limits.spend("replay", limits.who(request))
    viewer = replays.viewer_for(table, viewing.user_id(request), viewing.seat)
    frames = replays.iter_frames(table, viewer, start)
    return streamed_json({"frames": frames}, limits.owner(request))


@router.get("/{game_id}/review", auth=ANYONE, response=answers(Reviewed), url_name="review")
def review(request: HttpRequest, game_id: str, viewing: Query[Viewing]) -> Json:
    """A finished game's review. It is null while it is being worked out: ask again."""
    table = access.watchable(game_id, visitor(request), viewing.key)
    return {"review": reviews.review_of(table, limits.who(request))}
