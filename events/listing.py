"""Finding events: those that anyone may enter, and a person's own."""

from datetime import timedelta

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from events.models import Entrant, Event
from games.kinds import KINDS

_LISTED_WITH_NO_START = timedelta(days=14)


def public() -> QuerySet[Event]:
    """Those about to start come first."""
    is_fresh = Q(starts_at__isnull=False) | Q(created_at__gt=timezone.now() - _LISTED_WITH_NO_START)
    listed = Q(status=Event.Status.RUNNING) | (Q(status=Event.Status.OPEN) & is_fresh)
    found = Event.objects.filter(listed, is_public=True, kind_slug__in=KINDS)
    return with_counts(found).order_by("status", F("starts_at").asc(nulls_last=True), "-pk")


def own(user: User) -> QuerySet[Event]:
    """What they play in, run, or have been set. Newest first."""
    removed = user.entries.filter(status=Entrant.Status.REMOVED).values("event")
    mine = Q(pk__in=user.entries.values("event"), classroom=None)
    mine = (mine | Q(classroom=user.classroom_id or 0)) & ~Q(pk__in=removed)
    mine |= Q(organiser=user, classroom=None) | Q(classroom__in=user.classrooms.values("pk"))
    found = Event.objects.filter(mine).exclude(stopped_by=Event.Stopper.MODERATOR)
    return with_counts(found).order_by("-pk")


def podiums(player: User) -> QuerySet[Entrant]:
    placed = player.entries.exclude(place=None).select_related("event").defer("event__words")
    return placed.annotate(field=_count(OuterRef("event"))).order_by("-event__finished_at")


def with_counts(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.defer("words").annotate(field=_count(OuterRef("pk")))


def _count(event: OuterRef) -> Subquery:
    entrants = Entrant.objects.filter(event=event).order_by().values("event")
    return Subquery(entrants.annotate(count=Count("pk")).values("count"))
