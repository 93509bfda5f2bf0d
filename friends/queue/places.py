"""Taking, keeping and giving up a place in the queue."""

from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import classrooms, limits
from accounts.locks import lock_person
from accounts.models import User
from dictionary.definitions import checked_language
from dictionary.lexicon.languages import DEFAULT
from friends.models import Place
from games.kinds import KINDS
from games.kinds.base import Kind
from games.models import Game, Rating, Seat, seat_key
from games.play import quota
from games.play.attendance import STAMP_LAG
from games.tables.languages import in_language, language_of
from games.tables.options import check_playable
from pwuca_core import presence

MATCHED_WHILE = timedelta(seconds=15)
"""After its owner last asked. Nobody should be seated opposite a phone that has gone to sleep."""
KEPT_FOR = timedelta(minutes=5)
_NOTED_EVERY = timedelta(seconds=3)
_RESENT_WITHIN = timedelta(seconds=30)
_COUNT_SECONDS = 5


@transaction.atomic
def join(user: User, kind: Kind, language: str = DEFAULT) -> Place:
    """Sent again, it keeps the place, or gives the game that has just begun."""
    classrooms.check_not_pupil(user)
    options = in_language(kind, kind.default_options(True, False), checked_language(language).code)
    language = language_of(options)
    lock_person(user)
    held = keep(user)
    is_same = held and (held.kind, held.language) == (kind.slug, language)
    if held and is_same and (held.game is None or _has_just_begun(held.game)):
        return held
    check_playable(kind, options)
    limits.spend("game", user)
    quota.check_room(user)
    Place.objects.filter(user=user).delete()
    rating = user.ratings.filter(kind=kind.slug).first() or Rating()
    return Place.objects.create(user=user, kind=kind.slug, language=language, rating=rating.points)


def keep(user: User) -> Place | None:
    now = timezone.now()
    held = Place.objects.filter(user=user, kind__in=KINDS, asked_at__gt=now - KEPT_FOR)
    place = held.select_related("game").first()
    if place and place.game is None and now - place.asked_at > _NOTED_EVERY:
        held.update(asked_at=now)
    return place


@transaction.atomic
def leave(user: User) -> Place | None:
    """Too late, it gives the place, since the others are at the table."""
    lock_person(user)
    Place.objects.filter(user=user, game=None).delete()
    return keep(user)


def waiting() -> QuerySet[Place]:
    lately = timezone.now() - MATCHED_WHILE
    return Place.objects.filter(game=None, kind__in=KINDS, asked_at__gt=lately)


def count_playing() -> int:
    """The people who are at a table now, in any game."""

    def count() -> int:
        attended = Game.objects.playing().filter(seen_at__gt=timezone.now() - 2 * STAMP_LAG)
        seats = Seat.objects.filter(game__in=attended, user__isnull=False, seen_at__isnull=False)
        rows = seats.values_list("game", "number", "user")
        users = {seat_key(game_id, number): user_id for game_id, number, user_id in rows}
        stamps = presence.stamps(users)
        return len({users[key] for key, at in stamps.items() if presence.is_recent(at)})

    return cache.get_or_set("playing-now", count, _COUNT_SECONDS) or 0


def forget_old() -> None:
    Place.objects.filter(asked_at__lt=timezone.now() - KEPT_FOR).delete()


def _has_just_begun(game: Game) -> bool:
    return game.is_playing and timezone.now() - game.started_at < _RESENT_WITHIN
