"""Ratings, by openskill's Plackett-Luce model."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from django.db import transaction
from django.db.models import F, QuerySet
from openskill.models import PlackettLuce, PlackettLuceRating

from accounts.models import User
from games.archive import totals
from games.models import Game, Rating, RatingChange, Seat
from games.tables.table import Table
from pwuca_core.locks import lock

_MODEL = PlackettLuce()


def rate(game: Game, seats: Sequence[Seat]) -> bool:
    """Update ratings, in the transaction that ends the game. False if nobody is left to rate."""
    user_ids = sorted(seat.user_id for seat in seats if seat.user_id)
    # Locked in one order, so that two games that end together cannot deadlock.
    locked = Rating.objects.select_for_update()
    ratings: dict[int | None, Rating] = {
        user_id: locked.get_or_create(user_id=user_id, kind=game.kind)[0] for user_id in user_ids
    }
    # A deleted player counts as a new one, or deleting an account would spare the others a loss.
    before = {seat: ratings.get(seat.user_id) or Rating() for seat in seats}
    after = {seat: _new_rating(seat, before) for seat in seats if seat.user_id}
    for seat, new in after.items():
        old = before[seat]
        RatingChange.objects.create(
            rating=old, game=game, mu_change=new.mu - old.mu, sigma_change=new.sigma - old.sigma
        )
        old.mu, old.sigma, old.games = new.mu, new.sigma, old.games + 1
        old.save()
    return bool(after)


def _new_rating(seat: Seat, before: dict[Seat, Rating]) -> PlackettLuceRating:
    """Each team counts as one player of its mean skill, so that its size changes no stakes."""
    sides: dict[int, list[Seat]] = defaultdict(list)
    for each in before:
        sides[each.number if each.team is None else each.team].append(each)
    entrants, ranks, own = [], [], 0
    for index, side in enumerate(sides.values()):
        mu = fmean(before[each].mu for each in side)
        sigma = fmean(before[each].sigma ** 2 for each in side) ** 0.5
        rank = min(each.rank or 0 for each in side)
        if seat in side:
            own, sigma = index, before[seat].sigma
            if seat.rank != rank:  # They left a team that did better, and so lose to all.
                rank = len(before) + 1
        entrants.append(_MODEL.rating(mu, sigma))
        ranks.append(rank)
    offset = before[seat].mu - entrants[own].mu
    [new] = _MODEL.rate([[entrant] for entrant in entrants], ranks=list(ranks))[own]
    return _MODEL.rating(new.mu + offset, new.sigma)


def lock_for(games: QuerySet[Game]) -> None:
    """Lock these games' ratings in order, before ending several in one transaction."""
    seats = Seat.objects.filter(game__in=games.filter(is_rated=True)).exclude(user=None)
    for user_id, kind in sorted(set(seats.values_list("user", "kind"))):
        Rating.objects.select_for_update().get_or_create(user_id=user_id, kind=kind)


@transaction.atomic
def annul(game: Game) -> bool:
    """Take back what a finished game did to ratings and records. Later games keep their changes."""
    lock(User.objects.filter(pk__in=game.seats.values("user")))
    rated = Game.objects.filter(pk=game.pk, status=Game.Status.FINISHED, is_rated=True)
    if not rated.update(is_rated=False, is_annulled=True, revision=F("revision") + 1):
        return False
    for change in game.rating_changes.order_by("rating__user"):
        Rating.objects.filter(pk=change.rating_id).update(
            mu=F("mu") - change.mu_change,
            sigma=F("sigma") - change.sigma_change,
            games=F("games") - 1,
        )
    game.rating_changes.all().delete()
    game.seats.update(result="", rank=None)
    table = Table.load(game.pk)
    table.kind.on_annul(table.game)
    totals.mark_stale([game.pk])
    table.announce()
    return True


def leaders(kind: str, count: int = 50) -> list[Rating]:
    rated = Rating.objects.filter(
        kind=kind, games__gt=0, user__is_active=True, user__is_banned=False
    )
    return list(rated.select_related("user").order_by("-mu")[:count])
