"""Ratings, by openskill's Plackett-Luce model."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from openskill.models import PlackettLuce

from games.models import Game, Rating, RatingChange, Seat

_MODEL = PlackettLuce()


def rate(game: Game, seats: Sequence[Seat]) -> bool:
    """Update ratings, in the transaction that ends the game. False if a player is deleted."""
    user_ids = sorted(seat.user_id for seat in seats if seat.user_id)
    if len(user_ids) < len(seats):
        return False
    # Locked in one order, so that two games that end together cannot deadlock.
    ratings = {
        user_id: Rating.objects.select_for_update().get_or_create(user_id=user_id, kind=game.kind)[
            0
        ]
        for user_id in user_ids
    }
    sides: dict[int, list[Seat]] = defaultdict(list)
    for seat in seats:
        sides[seat.number if seat.team is None else seat.team].append(seat)
    before = [[ratings[seat.user_id or 0] for seat in side] for side in sides.values()]
    after = _MODEL.rate(
        [[_MODEL.rating(each.mu, each.sigma) for each in side] for side in before],
        ranks=[min(seat.rank or 0 for seat in side) for side in sides.values()],
    )
    for old_side, new_side in zip(before, after, strict=True):
        for old, new in zip(old_side, new_side, strict=True):
            RatingChange.objects.create(
                rating=old, game=game, mu_change=new.mu - old.mu, sigma_change=new.sigma - old.sigma
            )
            old.mu, old.sigma, old.games = new.mu, new.sigma, old.games + 1
            old.save()
    return True


def lock_for(games: QuerySet[Game]) -> None:
    """Lock these games' ratings in order, before ending several in one transaction."""
    seats = Seat.objects.filter(game__in=games.filter(is_rated=True)).exclude(user=None)
    for user_id, kind in sorted(set(seats.values_list("user", "kind"))):
        Rating.objects.select_for_update().get_or_create(user_id=user_id, kind=kind)


@transaction.atomic
def annul(game: Game) -> bool:
    """Take back what a finished game did to ratings and records. Later games keep their changes."""
    rated = Game.objects.filter(pk=game.pk, status=Game.Status.FINISHED, is_rated=True)
    if not rated.update(is_rated=False):
        return False
    for change in game.rating_changes.order_by("rating__user"):
        Rating.objects.filter(pk=change.rating_id).update(
            mu=F("mu") - change.mu_change,
            sigma=F("sigma") - change.sigma_change,
            games=F("games") - 1,
        )
    game.rating_changes.all().delete()
    game.seats.update(result="")
    return True


def leaders(kind: str, count: int = 50) -> list[Rating]:
    rated = Rating.objects.filter(
        kind=kind, games__gt=0, user__is_active=True, user__is_banned=False
    )
    return list(rated.select_related("user").order_by("-mu")[:count])
