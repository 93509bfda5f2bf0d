from datetime import datetime

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from accounts.access import person
from friends import access, challenges
from friends.models import Challenge
from games.kinds import find_kind
from games.rules.contract import Json
from games.tables.options import resolved
from games.views.clock_input import ClockFields
from lobbies.api import Started
from lobbies.hosting import Setup
from pwuca_core.addresses import public_url
from pwuca_core.api import answers

router = Router()


class NewChallenge(ClockFields):
    to: str | None = Field(None, max_length=150, description="Leave it out for an open challenge.")
    game: str
    options: Json = {}
    rated: bool = False


class ChallengeOut(ClockFields):
    id: str
    by: str
    to: str | None
    mine: bool = Field(description="Whether the caller made it.")
    game: str
    options: Json
    rated: bool
    status: str = Field(description="waiting, accepted, declined, withdrawn or expired.")
    expires_at: datetime
    link: str
    game_id: str | None = Field(description="For its two players, once it is accepted.")


class Challenges(Schema):
    items: list[ChallengeOut]


def _describe(request: HttpRequest, challenge: Challenge, status: str = "waiting") -> ChallengeOut:
    user, kind = person(request), challenge.kind
    is_party = user in (challenge.challenger, challenge.opponent)
    options = resolved(kind, challenge.all_options) if kind.is_installed else {}
    return ChallengeOut(
        id=challenge.pk,
        by=challenge.challenger.name,
        to=challenge.opponent.name if challenge.opponent and is_party else None,
        mine=challenge.challenger == user,
        game=challenge.kind_slug,
        options=kind.public_options(options),
        rated=challenge.setup.is_rated,
        **vars(challenge.setup.clock),
        status=status,
        expires_at=challenge.expires_at,
        link=public_url(request, challenge.get_absolute_url()),
        game_id=challenge.game_id if is_party else None,
    )


@router.post("", response=answers(ChallengeOut), url_name="challenges")
def make(request: HttpRequest, body: NewChallenge) -> ChallengeOut:
    """Challenge someone, or anyone who is given the `link`."""
    user = person(request)
    to = None if body.to is None else access.named(user, body.to)
    setup = Setup(is_rated=body.rated, **vars(body.clock))
    return _describe(request, challenges.make(user, to, find_kind(body.game), body.options, setup))


@router.get("", response=answers(Challenges), url_name="challenges")
def waiting(request: HttpRequest) -> Challenges:
    """Those that the caller has made or received, and that wait for an answer."""
    found = challenges.waiting_for(person(request))
    return Challenges(items=[_describe(request, each) for each in found])


@router.get("/{challenge_id}", response=answers(ChallengeOut), url_name="challenge")
def describe(request: HttpRequest, challenge_id: str) -> ChallengeOut:
    """Its terms, and what has become of it."""
    challenge = challenges.find(challenge_id, person(request))
    return _describe(request, challenge, challenges.status_for(challenge, person(request)))


@router.post("/{challenge_id}/accept", response=answers(Started), url_name="accept-challenge")
def accept(request: HttpRequest, challenge_id: str) -> Started:
    """Start the game. Accepting again gives the same one."""
    return Started(game_id=challenges.accept(challenge_id, person(request)).pk)


@router.post("/{challenge_id}/decline", response=answers(Json), url_name="decline-challenge")
def decline(request: HttpRequest, challenge_id: str) -> Json:
    """For the one who is challenged."""
    challenges.decline(challenge_id, person(request))
    return {}


@router.post("/{challenge_id}/withdraw", response=answers(Json), url_name="withdraw-challenge")
def withdraw(request: HttpRequest, challenge_id: str) -> Json:
    """For the challenger."""
    challenges.withdraw(challenge_id, person(request))
    return {}
