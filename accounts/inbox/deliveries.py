"""Sending the pushes and emails that are due. Any process claims a row, and deletes it when done.

One whose process dies before that is sent again. A browser then shows the push only once.
"""

import logging
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.inbox import emails, pages, pushing
from accounts.models import Delivery, Notice
from pwuca_core.workers.pool import Pool, logged

logger = logging.getLogger(__name__)

TICK_SECONDS = 1
_LEASE = timedelta(minutes=1)
_WAITS = [timedelta(seconds=seconds) for seconds in (5, 30, 120, 600, 3600, 6 * 3600)]
_BATCH = 500

SENDERS = Pool("deliveries", 8, share=4)
"""Services take turns, and a slow one holds at most half the threads."""


def send_due() -> None:
    # First tries go first, so that one service's outage does not fill every batch.
    rows = _due().order_by("attempts", "due_at").values_list("pk", "subscription__endpoint")
    for pk, endpoint in rows[:_BATCH]:
        service = endpoint.split("/")[2] if endpoint else "email"
        SENDERS.submit(logged, logger, "A delivery failed", _send, pk, owner=service, key=pk)


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def _send(pk: int) -> None:
    if not _due().filter(pk=pk).update(due_at=timezone.now() + _LEASE, attempts=F("attempts") + 1):
        return
    row = Delivery.objects.filter(pk=pk)
    delivery = row.select_related("notice__user", "notice__sender", "subscription__user").first()
    if delivery and delivery.attempts <= len(_WAITS) + 1 and _is_wanted(delivery.notice):
        try:
            if delivery.subscription is None:
                emails.email(delivery.notice)
            elif delivery.subscription.user == delivery.notice.user:
                pushing.push(delivery.notice, delivery.subscription)
        except OSError as error:
            logger.warning("A delivery failed, at attempt %s: %s", delivery.attempts, error)
            if delivery.attempts <= len(_WAITS):
                row.update(due_at=timezone.now() + _WAITS[delivery.attempts - 1])
                return
    row.delete()


def _is_wanted(notice: Notice) -> bool:
    user = notice.user
    if user.is_locked_out or not user.is_active:
        return False
    if notice.kind == Notice.Kind.TEST:
        return True
    return not (notice.is_read or notice.kind in user.muted_kinds or pages.looking([user.pk]))
