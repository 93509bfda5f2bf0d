"""What this app holds of a person: see `accounts.personal_data`."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q, QuerySet

from accounts.models import User
from events import classes, entering, homework, rounds
from events.changes import changing
from events.models import Act, Entrant, Event
from pwuca_core.locks import lock

_BREAK_SECONDS = 60


def lock_shared(users: Sequence[User]) -> None:
    lock(_events_of(users))


def merge_bulk(guest: User, user: User) -> None:
    """An entry is one row, so `merge` moves them all."""


def merge(guest: User, user: User) -> None:
    """Where both have entered, the account's entry goes on and the guest's is withdrawn."""
    for entry in guest.entries.filter(event__entrants__user=user).select_related("event"):
        entering.leave(entry.event, guest)
    guest.entries.exclude(event__in=user.entries.values("event")).update(user=user)
    renamed(user)


def renamed(user: User) -> None:
    _events_of([user]).update(revision=F("revision") + 1)


def export(user: User) -> dict[str, Any]:
    facts = ("title", "format", "kind_slug", "created_at")
    entries = user.entries.values(
        "status", "place", "joined_at", **{name: F(f"event__{name}") for name in facts}
    )
    return {
        "events_entered": list(entries),
        "events_organised": list(user.events.values("code", *facts, "options", "ends_at")),
        "event_acts": list(user.event_acts.values("kind", "text", "at")),
        "class": user.classroom.name if user.classroom else None,
        "classes_taught": list(user.classrooms.values("name", "created_at")),
    }


def forget_bulk(user: User) -> None:
    for classroom in user.classrooms.all():
        if not classroom.teachers.exclude(pk=user.pk).exists():
            classes.erase(classroom)


def forget(user: User) -> None:
    """Their results stay, under no name, so that the others' standings remain whole."""
    entering.leave_all(user)
    if user.is_pupil:
        homework.erase_tries(user)
    renamed(user)
    user.entries.exclude(status=Entrant.Status.REMOVED).update(status=Entrant.Status.LEFT)
    user.event_acts.filter(kind=Act.Kind.ANNOUNCED).delete()
    own = user.events.filter(classroom=None)  # A class's go on under its other teachers.
    own.update(title="")
    own.filter(format=Event.Format.HOMEWORK).update(words=[], options={})
    hand_over_to_the_clock(user)


def hand_over_to_the_clock(user: User) -> None:
    """With no organiser, what has begun goes on by itself, and the rest is called off."""
    for event in user.events.filter(classroom=None).exclude(status=Event.Status.FINISHED):
        with changing(event) as event:
            if event.is_homework or event.status == Event.Status.OPEN:
                rounds.stop(event, Act.Kind.ENDED)
            elif event.break_seconds is None:
                event.break_seconds = _BREAK_SECONDS


def _events_of(users: Sequence[User]) -> QuerySet[Event]:
    entered = Entrant.objects.filter(user__in=users).values("event")
    return Event.objects.filter(Q(pk__in=entered) | Q(organiser__in=users))
