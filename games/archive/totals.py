"""Keeping each person's totals and rivalries, so that a profile reads no game.

A game's end adds that game. Whatever changes the past marks totals as stale, and they are counted
afresh in the background, or by the first page to need them. A person's lock covers adding.
"""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from games.archive import counting
from games.archive.models import Rivalry, Totals
from games.models import Ending, Game, Seat
from pwuca_core.locks import in_batches, lock

TICK_SECONDS = 5
_RECOUNTS_A_TICK = 50
_ATTEMPTS = 3
_LISTENER = "games.archive.totals.add_game"


def of(user: User) -> Totals:
    """With every game that has ended, even a moment ago. Their rivalries are then current too."""
    seated = Exists(Seat.objects.filter(game=OuterRef("game"), user=user))
    for ending in _uncounted().filter(seated).order_by("pk"):
        with transaction.atomic():
            add_game(ending.game)
            if not ending.delete()[0]:  # The listener was first.
                transaction.set_rollback(True)
    totals = Totals.objects.filter(user=user, is_stale=False).first()
    return totals or _recount(user.pk)


def tally_of(user: User, slug: str) -> counting.Tally:
    return counting.Tally(**of(user).by_kind.get(slug, {}))


def rivalries_of(user: User) -> QuerySet[Rivalry, Any]:
    """A row for each `rival` that `user` has met: who finished ahead, and how often."""
    of(user)
    met = Rivalry.objects.filter(user=user).annotate(level=F("games") - F("ahead") - F("behind"))
    return met.values("rival", "games", "ahead", "level", "behind", "latest")


def export(user: User) -> dict[str, Any]:
    met = list(rivalries_of(user).order_by("-games", "rival"))
    rivals = User.objects.in_bulk([row["rival"] for row in met])
    return {
        "by_game": of(user).by_kind,
        "rivals": [
            row | {"rival": rivals[row["rival"]].name} for row in met if row["rival"] in rivals
        ],
    }


def add_game(game: Game) -> None:
    """Named in `PWUCA_GAME_END_LISTENERS`."""
    players = _lock_all(User.objects.filter(pk__in=game.seats.values("user")))
    Totals.objects.bulk_create([Totals(user_id=key) for key in players], ignore_conflicts=True)
    rows = Totals.objects.filter(pk__in=players).order_by("pk").select_for_update().in_bulk()
    for each in rows.values():
        each.revision += 1
        # A streak depends on the order, which two processes need not keep.
        if each.last_ended_at and game.ended_at and game.ended_at <= each.last_ended_at:
            each.is_stale = True
    if fresh := {key: each for key, each in rows.items() if not each.is_stale}:
        counting.add_games(fresh, Q(game=game))
        _add_rivalries(counting.rivalries_in(fresh, Q(game=game)), players)
    Totals.objects.bulk_create(
        rows.values(),
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["by_kind", "last_ended_at", "is_stale", "revision"],
    )


def mark_stale(games: list[str], *former_players: User) -> None:
    """Call in the transaction that changes who played these games, or how they did, once it has."""
    players = Seat.objects.filter(game__in=games).values("user")
    keys = _lock_all(Totals.objects.filter(Q(user__in=players) | Q(user__in=former_players)))
    Totals.objects.filter(pk__in=keys).update(is_stale=True, revision=F("revision") + 1)


def recount_stale() -> None:
    stale = Totals.objects.filter(is_stale=True).values_list("pk", flat=True)
    for [user_id] in in_batches(list(stale[:_RECOUNTS_A_TICK]), 1):
        _recount(user_id)


def _uncounted() -> QuerySet[Ending]:
    return Ending.objects.filter(listener=_LISTENER)


def _recount(user_id: int) -> Totals:
    """A long history takes a while, so it is read with no lock, and stored if nothing changed."""
    ended = Q(game__ended_at__isnull=False) & ~Q(game__in=_uncounted().values("game"))
    totals = Totals(user_id=user_id)
    for _attempt in range(_ATTEMPTS):
        with suppress(IntegrityError):  # They, or a rival, were deleted meanwhile.
            with transaction.atomic():
                # A merge that is under way could not mark a row that it does not see.
                lock(User.objects.filter(pk=user_id))
                stored = Totals.objects.get_or_create(user_id=user_id)[0]
            if not stored.is_stale:
                return stored
            totals = Totals(user_id=user_id)
            counting.add_games({user_id: totals}, ended)
            if _store(totals, counting.rivalries_in([user_id], ended), stored.revision):
                break
    return totals


@transaction.atomic
def _store(totals: Totals, rivalries: list[Rivalry], revision: int) -> bool:
    lock(User.objects.filter(pk=totals.pk))
    if not Totals.objects.filter(pk=totals.pk, revision=revision).update(
        by_kind=totals.by_kind,
        last_ended_at=totals.last_ended_at,
        is_stale=False,
        revision=revision + 1,
    ):
        return False
    Rivalry.objects.filter(user=totals.pk).delete()
    Rivalry.objects.bulk_create(rivalries)
    return True


def _add_rivalries(added: list[Rivalry], players: list[int]) -> None:
    new = {(each.user_id, each.rival_id): each for each in added}
    for old in Rivalry.objects.filter(user__in=players, rival__in=players) if new else ():
        if each := new.get((old.user_id, old.rival_id)):
            each.games += old.games
            each.ahead += old.ahead
            each.behind += old.behind
            each.latest = max(each.latest, old.latest)
    Rivalry.objects.bulk_create(
        added,
        update_conflicts=True,
        unique_fields=["user", "rival"],
        update_fields=["games", "ahead", "behind", "latest"],
    )


def _lock_all(rows: QuerySet[Any]) -> list[int]:
    """While this waits for a lock, a guest's seat may pass to an account, which is locked next."""
    locked: list[int] = []
    while (found := lock(rows)) != locked:
        locked = found
    return locked
