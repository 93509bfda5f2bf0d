"""See `accounts.personal_data`."""

from typing import Any

from accounts.inbox import items
from accounts.models import Notice, User


def merge(guest: User, user: User) -> None:
    """The guest's own items move with their other notices."""
    held = user.notices.exclude(key="").values("key")
    guest.notices.filter(key__in=held).delete()
    Notice.objects.filter(user__in=[guest, user], sender__in=[guest, user]).delete()
    Notice.objects.filter(sender=guest).update(sender=user)
    guest.push_subscriptions.update(user=user)
    user.muted_kinds = sorted({*user.muted_kinds, *guest.muted_kinds})
    user.save(update_fields=["muted_kinds"])
    items.announce(user.pk)


def renamed(user: User) -> None:
    """Items hold no names."""


def export(user: User) -> dict[str, Any]:
    return {
        "inbox": [item.as_item() for item in user.notices.listed()],
        "muted_kinds": user.muted_kinds,
        # The keys stay here: with them, whoever read the file could push to the browser.
        "push_subscriptions": [
            {"service": str(each), "language": each.language, "renewed_at": each.renewed_at}
            for each in user.push_subscriptions.all()
        ],
    }


def forget(user: User) -> None:
    items.remove(Notice.objects.filter(sender=user))
