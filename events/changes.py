"""Changing an event under its lock, which covers its entrants and tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_person
from accounts.models import User
from events.models import Event
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import publish


def group_of(event_id: int) -> str:
    return f"event.{event_id}"


def no_such_event() -> Refusal:
    return Refusal("unknown_event", _("No event has that link. Ask its organiser for it."), 404)


def locked(event_id: int) -> Event:
    event = Event.objects.select_for_update(no_key=True).filter(pk=event_id).first()
    if event is None:
        raise no_such_event()
    return event


@contextmanager
def changing(
    event: Event, by: User | None = None, is_quiet: bool = False, due_in: timedelta = timedelta()
) -> Iterator[Event]:
    """The event as it is now, locked after `by`. On the way out it is saved and announced, and
    its next step is worked out again after `due_in`.
    """
    with transaction.atomic():
        if by:
            lock_person(by)
        fresh = locked(event.pk)
        yield fresh
        fresh.revision, fresh.due_at = fresh.revision + 1, timezone.now() + due_in
        fresh.save()
        if not is_quiet:
            publish(group_of(fresh.pk), {"type": "changed"})


def check_not_over(event: Event) -> None:
    if event.is_finished or (event.ends_at and event.ends_at <= timezone.now()):
        raise Refusal("event_over", _("This event is over."), 409)
