from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from accounts.access import person
from friends import access, contacts, friendships
from games.rules.contract import Json
from lobbies.access import requested_lobby
from pwuca_core.addresses import public_url
from pwuca_core.api import answers

router = Router()


class Record(Schema):
    ahead: int = 0
    level: int = 0
    behind: int = 0


class ContactOut(Schema):
    name: str
    guest: bool
    state: friendships.State | None = Field(description="You have `asked`, or they are `asking`.")
    online: bool
    playing: bool
    record: Record = Field(description="How often the caller finished ahead of them, and so on.")


class Friends(Schema):
    items: list[ContactOut]
    recent: list[ContactOut] = Field(description="Recent opponents who are not among `items`.")
    link: str = Field(description="The caller's personal link.")


class Asked(Schema):
    name: str
    state: friendships.State


class Invitation(Schema):
    lobby: str = Field(max_length=40)


def _describe(contact: contacts.Contact) -> ContactOut:
    return ContactOut(
        name=contact.user.name,
        guest=contact.user.is_guest,
        state=contact.state,
        online=contact.is_online,
        playing=contact.is_playing,
        record=Record(**contact.record or {}),
    )


@router.get("", response=answers(Friends), url_name="friends")
def listing(request: HttpRequest) -> Friends:
    """Friends, and requests either way."""
    user = person(request)
    items, recent = contacts.with_records(user)
    return Friends(
        items=[_describe(each) for each in items],
        recent=[_describe(each) for each in recent],
        link=public_url(request, access.personal_path(user)),
    )


@router.post("/{name}", response=answers(Asked), url_name="ask-friend")
def ask(request: HttpRequest, name: str) -> Asked:
    """Ask an account, or a guest whom the caller has met. If they have asked, accept."""
    other = access.named(person(request), name)
    return Asked(name=other.name, state=friendships.ask(person(request), other))


@router.post("/{name}/remove", response=answers(Json), url_name="remove-friend")
def remove(request: HttpRequest, name: str) -> Json:
    """End a friendship, decline a request, or take one back."""
    friendships.part(person(request), access.named(person(request), name))
    return {}


@router.post("/{name}/invite", response=answers(Json), url_name="invite-friend")
def invite(request: HttpRequest, name: str, body: Invitation) -> Json:
    """Invite a friend into one of the caller's lobbies."""
    user = person(request)
    friendships.invite(user, access.named(user, name), requested_lobby(request, body.lobby))
    return {}
