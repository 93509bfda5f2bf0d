"""The inbox and pushes, for programs and for the site's own scripts."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from accounts.access import person
from accounts.api import ANYONE
from accounts.inbox import choices, items, subscriptions
from accounts.tokens import find_token
from pwuca_core.api import answers

router = Router()

Switch = Literal[
    "turn", "deadline", "challenge", "invitation", "friend", "match", "event", "result"
]


class InboxItem(Schema):
    id: int
    kind: str
    text: str
    detail: str = Field(description="Who it is about, unless the text says so.")
    link: str
    read: bool
    time: float


class Inbox(Schema):
    items: list[InboxItem] = Field(description="Newest first.")
    waiting: int = Field(description="How many games wait for the caller.")


class ItemIds(Schema):
    ids: list[Annotated[int, Field(ge=0, lt=2**63)]] = Field(max_length=500)


class AlertChoices(Schema):
    kinds: dict[Switch, bool] = Field({}, description="Which to push and email.")
    email: bool | None = None


class PushKeyOut(Schema):
    key: str = Field(description="The `applicationServerKey`, in URL-safe Base64.")


class PushEndpoint(Schema):
    endpoint: str = Field(max_length=2000)


class BrowserKeys(Schema):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=30)


class NewSubscription(PushEndpoint):
    keys: BrowserKeys


@router.get("/inbox", response=answers(Inbox))
def inbox(request: HttpRequest) -> dict[str, Any]:
    """Turns, challenges, invitations, results and notices."""
    notices = person(request).notices
    return {
        "items": [item.as_item() for item in notices.listed()],
        "waiting": notices.waiting().count(),
    }


@router.post("/inbox/read", response=answers(Inbox))
def mark_read(request: HttpRequest, body: ItemIds) -> dict[str, Any]:
    """Mark items as read. A waiting game and a notice stay unread."""
    items.mark_read(person(request), body.ids)
    return inbox(request)


@router.get("/inbox/choices", response=answers(AlertChoices))
def alert_choices(request: HttpRequest) -> dict[str, Any]:
    """Which kinds of item are pushed, and whether they are emailed too."""
    user = person(request)
    return {"kinds": choices.chosen(user), "email": user.wants_turn_emails}


@router.post("/inbox/choices", response=answers(AlertChoices))
def change_alert_choices(request: HttpRequest, body: AlertChoices) -> dict[str, Any]:
    """Change them. What is left out stays as it is."""
    user = person(request)
    choices.choose(user, {str(kind): is_on for kind, is_on in body.kinds.items()})
    if body.email is not None:
        user.wants_turn_emails = body.email
        user.save(update_fields=["wants_turn_emails"])
    return alert_choices(request)


@router.get("/push/key", response=answers(PushKeyOut), auth=ANYONE)
def push_key(request: HttpRequest) -> dict[str, str]:
    """The key to subscribe with."""
    return {"key": subscriptions.public_key()}


@router.post("/push/subscriptions", response=answers(PushKeyOut))
def subscribe(request: HttpRequest, body: NewSubscription) -> dict[str, str]:
    """Add or renew a browser. It lasts as long as the sign-in or token that sends it."""
    token = find_token(request.headers.get("Authorization", "").partition(" ")[2])
    session_key = "" if token else request.session.session_key or ""
    subscriptions.subscribe(
        person(request),
        body.endpoint,
        body.keys.p256dh,
        body.keys.auth,
        session_key=session_key,
        token=token,
    )
    if session_key and request.session.get("pushes_to") != session_key:
        request.session["pushes_to"] = session_key  # So that pages know when to send it again.
    return push_key(request)


@router.post("/push/unsubscribe", response=answers(dict[str, Any]))
def unsubscribe(request: HttpRequest, body: PushEndpoint) -> dict[str, Any]:
    """Stop the pushes to one of the caller's browsers."""
    person(request).push_subscriptions.filter(endpoint=body.endpoint).delete()
    return {}


@router.post("/push/test", response=answers(dict[str, Any]))
def send_test(request: HttpRequest) -> dict[str, Any]:
    """Push a test to each of the caller's browsers, even if they are looking."""
    choices.send_test(person(request))
    return {}
