"""Putting items into inboxes, and taking them out."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.blocks import has_blocked
from accounts.inbox.pages import tell_pages
from accounts.models import Delivery, Notice, User
from pwuca_core.sockets.hub import recheck_user

MAX_ITEMS = 100
"""Older ones go, except banners and games that wait."""
_GRACE = timedelta(seconds=2)
"""Time to withdraw an item, or to arrive on the next page, before it is pushed."""
_BLOCKABLE = (Notice.Kind.CHALLENGE, Notice.Kind.INVITATION, Notice.Kind.FRIEND)


@transaction.atomic
def post(
    user: User,
    kind: str,
    message: str,
    params: Mapping[str, object] | None = None,
    *,
    link: str = "",
    key: str = "",
    sender: User | None = None,
    is_urgent: bool = False,
    is_silent: bool = False,
) -> None:
    """Add an item, in place of any of theirs with this `key`.

    `message` is translated when it is read, and so are the params `game` (a title, which stands in
    for a missing `title`) and `time` (in ISO form). `%(name)s` is the sender's name of the day, and
    the item goes when they do. What is urgent is never emailed. What is silent is neither pushed
    nor emailed.
    """
    if link and not (link.startswith("/") and url_has_allowed_host_and_scheme(link, None)):
        raise ValueError(f"A notice can link only to a path on this site, not to {link!r}")
    if sender and kind in _BLOCKABLE and has_blocked(user, sender):
        return
    with translation.override(None):
        texts = {name: str(value) for name, value in (params or {}).items()}
    if key:
        user.notices.filter(key=key).delete()
    notice = user.notices.create(
        kind=Notice.Kind(kind),
        message=message,
        params=texts,
        link=link,
        key=key,
        sender=sender,
        is_urgent=is_urgent,
    )
    if surplus := list(clearable(user).order_by("-pk").values_list("pk", flat=True)[MAX_ITEMS:]):
        user.notices.filter(pk__in=surplus).delete()
    if kind == Notice.Kind.NOTICE:
        recheck_user(user.pk)
    elif not is_silent and kind not in user.muted_kinds:
        _queue_deliveries(notice)
    announce(user.pk)


def withdraw(key: str, user_ids: Iterable[int] | None = None) -> None:
    """Take back the items with this key, from these people or from all, and their deliveries."""
    items = Notice.objects.filter(key=key).exclude(key="")
    remove(items if user_ids is None else items.filter(user__in=user_ids))


def remove(items: QuerySet[Notice]) -> None:
    if owners := set(items.values_list("user", flat=True)):
        items.delete()
        for user_id in owners:
            announce(user_id)


def clearable(user: User) -> QuerySet[Notice]:
    return user.notices.exclude(kind__in=[*Notice.WAITING, Notice.Kind.NOTICE])


def mark_read(user: User, ids: Iterable[int]) -> None:
    """A game that waits stays unread until its move is made."""
    if clearable(user).filter(pk__in=ids, is_read=False).update(is_read=True):
        announce(user.pk)


def announce(user_id: int) -> None:
    """Have the person's pages show their inbox afresh."""
    tell_pages(user_id, {"type": "inbox"})


def _queue_deliveries(notice: Notice) -> None:
    user, due_at = notice.user, timezone.now() + _GRACE
    ways = [*user.push_subscriptions.values_list("pk", flat=True)]
    is_emailed = settings.PWUCA_SENDS_EMAIL and user.wants_turn_emails and not notice.is_urgent
    Delivery.objects.bulk_create(
        Delivery(notice=notice, subscription_id=way, due_at=due_at)
        for way in ([*ways, None] if is_emailed else ways)
    )
