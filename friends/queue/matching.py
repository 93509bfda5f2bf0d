"""Counting down and starting games. Every process does it, and people's locks keep them apart."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.inbox.items import post
from accounts.locks import lock_person
from accounts.models import Block
from friends.models import Place
from friends.queue import pairing, places
from games.kinds import KINDS
from games.kinds.base import Kind
from games.play.alerts import game_key
from games.tables.languages import in_language
from lobbies import equals, hosting
from pwuca_core.refusals import Refusal

logger = logging.getLogger(__name__)

TICK_SECONDS = 1
COUNTDOWN = timedelta(seconds=5)
TURN_SECONDS = 90
_AT_ONCE = 300
"""For each game and language. The rest come up as these are seated."""


def fewest_players(kind: Kind) -> int:
    return max(2, kind.rules.min_seats)


def tick() -> None:
    for slug, language in set(places.waiting().values_list("kind", "language")):
        _match(KINDS[slug], language)


def _match(kind: Kind, language: str) -> None:
    now, fewest = timezone.now(), fewest_players(kind)
    queued = places.waiting().filter(kind=kind.slug, language=language)
    first = queued.select_related("user").order_by("joined_at")
    by_user = {place.user_id: place for place in first[:_AT_ONCE]}
    waiters = [
        pairing.Waiter(user_id, place.rating, (now - place.joined_at).total_seconds())
        for user_id, place in by_user.items()
        if place.user.is_active and not place.user.is_locked_out
    ]
    blocks = Block.objects.filter(blocker__in=by_user, blocked__in=by_user)
    most = min(2 * fewest, kind.rules.max_seats)
    ends: dict[int, datetime] = {}
    for ids in pairing.tables(waiters, fewest, most, set(blocks.values_list("blocker", "blocked"))):
        table = [by_user[user_id] for user_id in ids]
        # A time left from before a sleep is no countdown that anybody saw.
        begun = [at for each in table if (at := each.starts_at) and at > now - COUNTDOWN]
        if (end := min(begun, default=now + COUNTDOWN)) > now:
            ends |= dict.fromkeys(ids, end)
            continue
        try:
            _start(kind, table)
        except Refusal as refusal:
            logger.warning("A quick game of %s did not start: %s", kind.slug, refusal.code)
    for user_id, place in by_user.items():
        if place.starts_at != ends.get(user_id):
            Place.objects.filter(pk=place.pk, game=None).update(starts_at=ends.get(user_id))


@transaction.atomic
def _start(kind: Kind, table: Sequence[Place]) -> None:
    users = [place.user for place in table]
    lock_person(*users)
    still = Place.objects.filter(pk__in=[place.pk for place in table], game=None, user__in=users)
    if still.count() < len(table):
        return
    is_rated = not any(user.is_guest for user in users)
    setup = hosting.Setup(is_rated=is_rated, turn_seconds=TURN_SECONDS)
    options = in_language(kind, kind.form_options(True, is_rated), table[0].language)
    game = equals.open_and_start(users, kind, options, setup).game
    assert game is not None
    still.update(game=game, starts_at=None)
    for user in users:
        post(
            user,
            "match",
            gettext_noop("A game of %(game)s has started."),
            {"game": kind.title},
            link=game.get_absolute_url(),
            key=game_key(game),
            is_urgent=True,
        )
