from datetime import date

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema
from pydantic import Field

from accounts.access import person
from friends import today
from games.kinds import KINDS
from pwuca_core.api import answers

router = Router()


class FriendResult(Schema):
    name: str
    tries: int | None = Field(description="Null if they did not solve it.")


class DailyOut(Schema):
    game: str
    title: str
    results: list[FriendResult]


class Dailies(Schema):
    items: list[DailyOut]


@router.get("", response=answers(Dailies), url_name="today")
def among_friends(request: HttpRequest, day: date | None = None) -> Dailies:
    """How the caller's friends did at each daily that the caller has finished."""
    found = today.among_friends(person(request), KINDS.values(), day or timezone.localdate())
    return Dailies(
        items=[
            DailyOut(
                game=each.kind.slug,
                title=each.title,
                results=[FriendResult(name=user.name, tries=tries) for user, tries in each.rows],
            )
            for each in found
        ]
    )
