from typing import Literal

from django.http import HttpRequest
from ninja import Router, Schema

from accounts.access import person
from friends import friendships
from friends.models import Privacy
from pwuca_core.api import answers

router = Router()


class PrivacyChoices(Schema):
    challengers: Literal["anyone", "friends", "nobody"] = "anyone"
    shows_online: bool = True


@router.get("", response=answers(PrivacyChoices), url_name="privacy")
def read_privacy(request: HttpRequest) -> Privacy:
    """Who may challenge the caller, and whether friends see them online."""
    return Privacy.of(person(request))


@router.post("", response=answers(PrivacyChoices), url_name="privacy")
def change_privacy(request: HttpRequest, body: PrivacyChoices) -> Privacy:
    """A choice that is left out stays as it is."""
    chosen = body.model_dump(exclude_unset=True)
    return friendships.set_privacy(person(request), **chosen)
