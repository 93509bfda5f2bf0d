"""Keeping inboxes in step with games: whose turn it is, whose time is short, and results.

A move does none of this. A job compares games with their items a moment later. A live game has an
item only for a player who is not watching it, so one whose players are all there costs no write.
"""

import logging
from collections import defaultdict
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.inbox import items, pages
from accounts.inbox.emails import subscriber as subscriber
from accounts.inbox.emails import unsubscribe as unsubscribe
from accounts.inbox.emails import unsubscribe_key as unsubscribe_key
from accounts.models import Notice, PushSubscription
from games.clocks import LIMITS
from games.kinds import KINDS
from games.models import SLOW, Game, Seat, seat_key
from pwuca_core import presence
from pwuca_core.locks import in_batches
from pwuca_core.moved import released_name
from pwuca_core.workers.pool import logged

logger = logging.getLogger(released_name(__name__))

TICK_SECONDS = 2
SWEEP_SECONDS = 30
_LATELY = timedelta(seconds=20)
_NEAR = timedelta(hours=3)
_BATCH = 200

_MESSAGES = {
    "turn": gettext_noop("Your turn in %(game)s"),
    "deadline": gettext_noop("Your time in %(game)s is running out"),
    "win": gettext_noop("You won at %(game)s"),
    "draw": gettext_noop("Your game of %(game)s is a draw"),
    "loss": gettext_noop("You lost at %(game)s"),
    "": gettext_noop("Your game of %(game)s ended with no result"),
}

Changes = tuple[dict[Seat, str], set[int]]
"""The kind of item to post for each seat, and the people whose items are to go."""


def tick() -> None:
    """Look at the games where somebody has just been."""
    lately = _shared_games().filter(seen_at__gt=timezone.now() - _LATELY)
    waited_for = {
        seat_key(game_id, number): game_id
        for game_id, numbers in lately.values_list("pk", "waiting_on")
        for number in numbers
    }
    stamps = presence.stamps(waited_for)
    away = {pk for key, pk in waited_for.items() if not presence.is_recent(stamps.get(key))}
    subscribed = PushSubscription.objects.filter(user__seats__game=OuterRef("pk"))
    _bring_in_step(lately.filter(SLOW | Q(pk__in=away) | Exists(subscribed) | Exists(_its_items())))


def sweep() -> None:
    """Look at the games that time alone has changed, and at what `tick` missed in an outage."""
    now, has_items = timezone.now(), Exists(_its_items())
    is_untold = ~Q(alerted_at__gte=F("turn_started_at"))
    is_warned = Exists(_its_items().filter(kind=Notice.Kind.DEADLINE))
    slow = SLOW & Q(paused_at=None) & (~has_items | Q(deadline__lt=now + _NEAR) & ~is_warned)
    doubtful = slow | (is_untold & (SLOW | has_items)) | (Q(paused_at__isnull=False) & has_items)
    _bring_in_step(_shared_games().filter(doubtful))


def tell_result(game: Game) -> None:
    """A listener for the ends of games."""
    if game.mode != Game.Mode.ONLINE or game.is_against_computer:
        return
    # Locked, so that no turn is posted after this.
    Game.objects.select_for_update(no_key=True).filter(pk=game.pk).only("pk").first()
    items.withdraw(game_key(game))
    seats = list(game.seats.select_related("user"))
    hidden = _behind_other_tabs(seats)
    # A live game that everyone walked away from is no news.
    if game.kind in KINDS and (game.status == Game.Status.FINISHED or game.clock.is_slow):
        for seat in seats:
            if _needs_telling(game, seat, hidden):
                _post(game, seat, seats, Notice.Kind.RESULT, _MESSAGES[seat.result])


def _shared_games() -> QuerySet[Game]:
    playing = Game.objects.playing().filter(kind__in=KINDS)
    return playing.filter(mode=Game.Mode.ONLINE, is_against_computer=False).only(
        "kind",
        "waiting_on",
        *LIMITS,
        "turn_started_at",
        "deadline",
        "paused_at",
        "alerted_at",
    )


def _its_items() -> QuerySet[Notice]:
    return Notice.objects.waiting().filter(key=Concat(Value("game:"), OuterRef("pk")))


def _bring_in_step(games: QuerySet[Game]) -> None:
    found = list(games)
    for start in range(0, len(found), _BATCH):
        changes = _changes(found[start : start + _BATCH])
        changed = [game.pk for game, (posts, leavers) in changes.items() if posts or leavers]
        for [game_id] in in_batches(changed, 1):
            logged(logger, "A turn could not be told", _apply, game_id)


@transaction.atomic
def _apply(game_id: str) -> None:
    """Under the game's lock, so that of several processes only one posts."""
    game = (
        _shared_games().select_for_update(no_key=True, skip_locked=True).filter(pk=game_id).first()
    )
    if game is None:
        return
    posts, leavers = _changes([game])[game]
    items.withdraw(game_key(game), leavers)
    seats = list(game.seats.select_related("user"))
    for seat in seats:
        if kind := posts.get(seat):
            # A slow turn is told once, even if its item has to be made again.
            is_told = kind == Notice.Kind.TURN and game.clock.is_slow and not _is_new_turn(game)
            _post(game, seat, seats, kind, _MESSAGES[kind], is_silent=is_told)
    Game.objects.filter(pk=game.pk).update(alerted_at=game.turn_started_at)


def _changes(games: list[Game]) -> dict[Game, Changes]:
    """Two queries, for any number of games."""
    seats, held = defaultdict(list), defaultdict[str, dict[int, str]](dict)
    people = presence.looked_up(Seat.objects.filter(game__in=games, user__isnull=False))
    for seat in people:
        seats[seat.game_id].append(seat)
    told = Notice.objects.waiting().filter(key__in=[game_key(game) for game in games])
    for key, user_id, kind in told.values_list("key", "user", "kind"):
        held[key][user_id] = kind
    hidden = _behind_other_tabs(people)
    return {game: _compare(game, seats[game.pk], held[game_key(game)], hidden) for game in games}


def _compare(game: Game, seats: list[Seat], held: dict[int, str], hidden: set[int]) -> Changes:
    waited_for = {s.user_id: s for s in seats if s.number in game.waiting_on and not game.paused_at}
    is_near = game.clock.is_slow and game.deadline and game.deadline < timezone.now() + _NEAR
    kind = "deadline" if is_near else "turn"
    if _is_new_turn(game):
        stale, held = set(held), {}
    else:
        stale = set(held) - set(waited_for)
    posts = {
        seat: kind
        for user_id, seat in waited_for.items()
        if held.get(user_id or 0) != kind and _needs_telling(game, seat, hidden)
    }
    return posts, stale


def _post(
    game: Game, seat: Seat, seats: list[Seat], kind: str, message: str, *, is_silent: bool = False
) -> None:
    if seat.user:
        others = [each.user for each in seats if each.user_id != seat.user_id]
        items.post(
            seat.user,
            kind,
            message,
            {"game": KINDS[game.kind].title},
            link=game.get_absolute_url(),
            key=game_key(game),
            sender=next(filter(None, others), None),
            is_urgent=not game.clock.is_slow,
            is_silent=is_silent,
        )


def _needs_telling(game: Game, seat: Seat, hidden: set[int]) -> bool:
    return game.clock.is_slow or not seat.is_present or seat.user_id in hidden


def _behind_other_tabs(seats: list[Seat]) -> set[int]:
    """Of these players, those who have pages open and none on the screen."""
    user_ids = {seat.user_id for seat in seats if seat.user_id}
    return pages.online(user_ids) - pages.looking(user_ids)


def _is_new_turn(game: Game) -> bool:
    return game.alerted_at is None or game.alerted_at < game.turn_started_at


def game_key(game: Game) -> str:
    """Every inbox item about a game has this key, so that it has one notification."""
    return f"game:{game.pk}"


def send_turn_emails() -> None:
    """The released name. The emails are deliveries, which a running server sends."""
    sweep()
