"""How long a version of a list is kept: while it is the list's present one, or is held."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from dictionary import list_versions
from dictionary.models import ListHold, ListVersion, WordList


@transaction.atomic
def hold(holder: str, version: int, list_key: str = "") -> bool:
    """Keep a version for a game, whose id is `holder`. False if it has been dropped already."""
    if not ListVersion.objects.filter(pk=version).select_for_update().values_list("pk"):
        return False
    ListHold.objects.get_or_create(holder=holder, version_id=version, list_key=list_key)
    return True


def held(holder: str, list_key: str) -> int | None:
    holds = ListHold.objects.filter(holder=holder, list_key=list_key)
    return holds.values_list("version", flat=True).first()


def release(holder: str, after: timedelta | None = None) -> None:
    holds = ListHold.objects.filter(holder=holder)
    if after:
        holds.update(until=timezone.now() + after)
    elif versions := list(holds.values_list("version", flat=True)):
        holds.delete()
        drop_unused(versions)


@transaction.atomic
def drop_unused(versions: Iterable[int]) -> None:
    """Delete those that nothing needs. Their words go after the commit, since that is slow."""
    # Locked first, so that the question below sees a hold that was being made.
    rows = ListVersion.objects.filter(pk__in=list(versions)).order_by("pk")
    locked = list(rows.select_for_update().values_list("pk", flat=True))
    if unused := list(_unused().filter(pk__in=locked).values_list("pk", flat=True)):
        ListVersion.objects.filter(pk__in=unused).delete()
        transaction.on_commit(partial(list_versions.erase, unused), robust=True)


def prune() -> None:
    ListHold.objects.filter(until__lt=timezone.now()).delete()
    for version in list(_unused().values_list("pk", flat=True)):
        drop_unused([version])
    list_versions.erase_leftovers()


def unheld() -> QuerySet[ListVersion]:
    holds = ListHold.objects.filter(version=OuterRef("pk"))
    return ListVersion.objects.filter(~Exists(holds), was_dealt=False)


def _unused() -> QuerySet[ListVersion]:
    return unheld().filter(~Exists(WordList.objects.filter(version=OuterRef("pk"))))
