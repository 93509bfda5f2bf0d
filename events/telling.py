"""An event's news, for inboxes. It is sent after the commit, a few people at a time."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction

from accounts.inbox import items as inbox
from accounts.models import Notice, User
from events.models import Event
from pwuca_core.locks import in_batches, lock

_AT_ONCE = 10


def tell(
    event: Event,
    user_ids: Iterable[int | None],
    message: str,
    by: User | None = None,
    **params: object,
) -> None:
    """It replaces the event's earlier news. In `message`, `%(title)s` is the event's, and
    `%(name)s` is that of `by`.
    """
    keys = [key for key in user_ids if key]
    transaction.on_commit(partial(_post, event, keys, message, by, params), robust=True)


def take_back(event: Event) -> None:
    inbox.withdraw(_inbox_key(event))


def _inbox_key(event: Event) -> str:
    return f"event:{event.pk}"


def _post(
    event: Event, keys: list[int], message: str, by: User | None, params: dict[str, object]
) -> None:
    sender_id = by.pk if by else event.organiser_id or 0
    # With no title of its own, it goes by its game's, which the inbox translates.
    named = params | ({"title": event.title} if event.title else {"game": event.kind.title})
    for batch in in_batches(keys, _AT_ONCE):
        with transaction.atomic():
            here = lock(User.objects.filter(pk__in=[*batch, sender_id]))
            people = User.objects.in_bulk(here)
            if by and by.pk not in people:
                return
            for user in filter(None, map(people.get, batch)):
                inbox.post(
                    user,
                    Notice.Kind.EVENT,
                    message,
                    named,
                    link=event.get_absolute_url(),
                    key=_inbox_key(event),
                    sender=people.get(sender_id),
                    is_urgent=event.clock.is_live,
                )
