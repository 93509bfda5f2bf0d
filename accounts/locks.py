"""Row locks. Their order is people, lobbies, games, ratings: see docs/architecture.md."""

import time
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refusal


def lock(rows: QuerySet[Any]) -> list[Any]:
    """Lock `rows`, which has no joins, until the transaction ends. Gives their keys."""
    # The stronger lock would stop others from committing a row that only refers to these.
    return list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))


def lock_person(user: User, *others: User) -> None:
    """Before making something of theirs, which deleting or merging them would miss."""
    keys = {each.pk for each in (user, *others)}
    found = lock(User.objects.filter(pk__in=keys).exclude(pk=user.pk, is_active=False))
    if user.pk not in found:
        raise Refusal("signed_out", _("You have been signed out."), 401)
    if len(found) < len(keys):
        raise Refusal("not_found", _("That person has left the site."), 404)


def in_batches(keys: list[Any], size: int) -> Iterator[list[Any]]:
    """Each batch is for one transaction. SQLite's other writers poll, so gaps are left for them."""
    for start in range(0, len(keys), size):
        began = time.monotonic()
        yield keys[start : start + size]
        if start + size < len(keys):
            time.sleep(time.monotonic() - began)
