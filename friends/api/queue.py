from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema
from pydantic import Field

from accounts.access import person
from dictionary.lexicon.languages import DEFAULT
from friends.models import Place
from friends.queue import matching, places
from games.kinds import KINDS, find_kind
from pwuca_core.api import answers

router = Router()


class Wish(Schema):
    game: str
    language: str = DEFAULT


class PlaceOut(Schema):
    game: str | None = Field(default=None, description="Null for someone with no place.")
    language: str | None = None
    game_id: str | None = Field(default=None, description="Null while waiting.")
    starts_in: float | None = Field(
        default=None, description="Seconds, once there are enough players."
    )
    waiting: int = Field(default=0, description="For this game and language, with the caller.")
    needed: int = 0
    playing: int = Field(default=0, description="At any table of the site.")


def _describe(place: Place | None) -> PlaceOut:
    if place is None:
        return PlaceOut()
    end = place.starts_at
    return PlaceOut(
        game=place.kind,
        language=place.language,
        game_id=place.game_id,
        starts_in=max(0, (end - timezone.now()).total_seconds()) if end else None,
        waiting=places.waiting().filter(kind=place.kind, language=place.language).count(),
        needed=matching.fewest_players(KINDS[place.kind]),
        playing=places.count_playing(),
    )


@router.post("", response=answers(PlaceOut), url_name="queue")
def join(request: HttpRequest, body: Wish) -> PlaceOut:
    """Wait for strangers to play with. A place for another game or language is given up."""
    return _describe(places.join(person(request), find_kind(body.game), body.language))


@router.get("", response=answers(PlaceOut), url_name="queue")
def ask(request: HttpRequest) -> PlaceOut:
    """Ask every few seconds: only those who have asked within 15 are matched."""
    return _describe(places.keep(person(request)))


@router.post("/leave", response=answers(PlaceOut), url_name="leave-queue")
def leave(request: HttpRequest) -> PlaceOut:
    """Give up the place. If its game has already begun, the answer names it."""
    return _describe(places.leave(person(request)))
