"""Removing what is no longer of use: old guests, chat, uploads, word lists and sessions."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.leaving import delete_account
from accounts.models import User
from dictionary import list_holds
from games.kinds.crossword import uploads
from games.models import Game, Seat
from lobbies.models import Member, Message

_BATCH = 500
"""Rows in one transaction, so that moves need not wait for it."""


def prune_some() -> dict[str, int]:
    """Prune a bounded share, enough for a busy site when it runs every few minutes."""
    return prune(batches=20)


def prune(batches: int = 10**9) -> dict[str, int]:
    now = timezone.now()
    counts = {"guests": 0, "chat": 0}
    if days := settings.PWUCA_KEEP_GUESTS_DAYS:
        counts["guests"] = _in_batches(_idle_guests(days), batches, _delete_guests)
    if days := settings.PWUCA_KEEP_CHAT_DAYS:
        old = Message.objects.filter(sent_at__lt=now - timedelta(days=days))
        counts["chat"] = _in_batches(old, batches)
    counts["sessions"] = _in_batches(Session.objects.filter(expire_date__lt=now), batches)
    # A sign-in notes its device a moment before its session is stored.
    devices = UserSession.objects.filter(created_at__lt=now - timedelta(hours=1))
    session = Session.objects.filter(pk=OuterRef("session_key"))
    counts["devices"] = _in_batches(devices.filter(~Exists(session)), batches)
    list_holds.prune()
    if removed := _in_batches(uploads.outdated(), batches):
        counts["uploads"] = removed
    return counts


def _idle_guests(days: int) -> QuerySet[User]:
    long_ago = timezone.now() - timedelta(days=days)
    in_use = Q(game__seen_at__gt=long_ago) | Q(game__status=Game.Status.PLAYING)
    return (
        User.objects.filter(is_guest=True, classroom=None, date_joined__lt=long_ago)
        .exclude(last_login__gt=long_ago)
        .filter(~Exists(Seat.objects.filter(in_use, user=OuterRef("pk"))))
        .filter(~Exists(Member.objects.filter(user=OuterRef("pk"), seen_at__gt=long_ago)))
    )


def _delete_guests(guests: QuerySet[User]) -> None:
    for pk in guests.values_list("pk", flat=True):
        with transaction.atomic():
            guest = guests.filter(pk=pk).select_for_update(no_key=True, skip_locked=True).first()
            if guest is None:
                continue
            User.objects.filter(pk=pk).update(is_active=False)
            # The guest asked for nothing, so their friends' old games keep the name.
            guest.seats.update(user=None)
        delete_account(guest)


def _in_batches(
    rows: QuerySet[Any], batches: int, delete: Callable[[QuerySet[Any]], object] = QuerySet.delete
) -> int:
    count = 0
    for _batch in range(batches):
        keys = list(rows.values_list("pk", flat=True)[:_BATCH])
        delete(rows.filter(pk__in=keys))
        count += len(keys)
        if len(keys) < _BATCH:
            break
    return count
