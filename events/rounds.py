"""Pairing a round and starting its games. Each is done once, however many processes try."""

from datetime import timedelta
from itertools import permutations

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.inbox import items as inbox
from accounts.models import Notice, User
from events import pairing, results, telling
from events.changes import changing
from events.models import Act, Entrant, Event, EventTable
from games.kinds import find_kind
from games.kinds.base import Kind, Player
from games.models import Game, Seat
from games.play.alerts import game_key
from games.play.starting import start_game
from games.rules.contract import Json
from games.tables.options import latest_options
from games.tables.rule_errors import rules_refusals
from pwuca_core.locks import in_batches, lock
from pwuca_core.refusals import Refusal
from pwuca_core.workers.processes import ProcessPool

FEWEST = {"swiss": 3, "league": 2}
MOST = {"swiss": 256, "league": 20, "homework": 256}
MAX_ROUNDS = 30
_PAIRED_HERE = 40
"""A larger field is paired in another process, so that no move waits for the interpreter."""
_PAIRER = ProcessPool("pairing", 1, seconds=60)
_DEALT_AT_ONCE = 2
_LEFT_ALONE = timedelta(seconds=3)
"""While one process deals. A second would fill the gaps that it leaves for moves."""


def available(event: Event) -> list[int]:
    """The entrants to pair. Someone who is suspended sits out."""
    present = event.entrants.active().exclude(user__suspended_until__gt=timezone.now())
    return list(present.values_list("pk", flat=True))


def pair(event: Event) -> None:
    """Pair the next round, or all of a league's. It does nothing if the event has moved on."""
    players, past = available(event), results.meetings(event)
    rounds = event.rounds or _suitable_rounds(len(players))
    if len(players) < 2:
        paired = []
    elif event.is_league:
        paired = pairing.round_robin(players)
    elif len(players) <= _PAIRED_HERE:
        paired = [pairing.swiss(players, past, rounds - event.round)]
    else:
        paired = [_PAIRER.call(pairing.swiss, players, past)]
    with changing(event, is_quiet=True, due_in=_LEFT_ALONE) as fresh:
        if (fresh.stage, available(fresh), results.meetings(fresh)) != (event.stage, players, past):
            return
        if not paired:
            stop(fresh, Act.Kind.TOO_FEW)
            return
        EventTable.objects.bulk_create(
            _new_table(fresh, number, *each)
            for number, pairs in enumerate(paired, fresh.round + 1)
            for each in pairs
        )
        fresh.status, fresh.round = Event.Status.RUNNING, fresh.round + len(paired)
        fresh.rounds = fresh.round if fresh.is_league else rounds
        fresh.dealt_at = fresh.round_over_at = None
        fresh.is_roll_called, fresh.reminded_at = fresh.is_league, timezone.now()
        if fresh.is_league:
            fresh.ends_at = fresh.ends_at or timezone.now() + timedelta(days=fresh.season_days)
            fresh.season_days = max(1, round((fresh.ends_at - timezone.now()) / timedelta(days=1)))


def deal(event: Event) -> None:
    """Start the games of the tables that have none."""
    waiting = event.tables.undecided().filter(game=None)
    for keys in in_batches(list(waiting.values_list("pk", flat=True)), _DEALT_AT_ONCE):
        with transaction.atomic():
            tables = waiting.filter(pk__in=keys)
            seated = Q(entries__in=tables.values("first")) | Q(entries__in=tables.values("second"))
            lock(User.objects.filter(pk__in=User.objects.filter(seated).values("pk")))
            with changing(event, is_quiet=True, due_in=_LEFT_ALONE) as fresh:
                if fresh.stage != event.stage:
                    return
                try:
                    for table in tables.select_related("first__user", "second__user"):
                        _start(fresh, table)
                except Refusal:  # Its list was deleted, say, or its game uninstalled.
                    stop(fresh, Act.Kind.UNDEALT)
                    return
    with changing(event) as fresh:
        if fresh.stage == event.stage:
            fresh.dealt_at = timezone.now()


def call_players(event: Event) -> None:
    """Tell of the games that have begun. If it is cut short, each is told again in its place."""
    if event.is_swiss:
        games = Game.objects.playing().filter(event_table__event=event)
        for keys in in_batches(list(games.values_list("pk", flat=True)), _DEALT_AT_ONCE):
            with transaction.atomic():
                seats = Seat.objects.filter(game__in=games.filter(pk__in=keys))
                lock(User.objects.filter(pk__in=seats.values("user")))
                seated = list(seats.select_related("user", "game").defer("game__material"))
                for seat, rival in permutations(seated, 2):
                    if seat.game_id == rival.game_id and seat.seen_at is None:
                        _call(event, seat, rival)
    with changing(event, is_quiet=True) as fresh:
        if fresh.stage != event.stage:
            return
        fresh.reminded_at = timezone.now()
        if fresh.is_league and fresh.ends_at:
            message = gettext_noop("%(title)s has begun. Your games run until %(time)s.")
            users = fresh.entrants.active().user_ids()
            telling.tell(fresh, users, message, time=fresh.ends_at.isoformat())


def _call(event: Event, seat: Seat, rival: Seat) -> None:
    if seat.user and rival.user:
        inbox.post(
            seat.user,
            Notice.Kind.MATCH,
            gettext_noop("Round %(round)s has begun: you play %(name)s"),
            {"round": event.round},
            link=seat.game.get_absolute_url(),
            key=game_key(seat.game),
            sender=rival.user,
            is_urgent=event.clock.is_live,
        )


def stop(event: Event, why: Act.Kind, by: User | None = None) -> None:
    """Bring the end forward to now. Call inside `changing`."""
    event.ends_at = timezone.now()
    event.acts.create(kind=why, by=by)


def _suitable_rounds(players: int) -> int:
    """One more than it takes to leave one player unbeaten, and no more than a round robin."""
    return min((players - 1).bit_length() + 1, players - 1 + players % 2)


def _new_table(event: Event, number: int, first: int, second: int | None) -> EventTable:
    table = EventTable(event=event, round=number, first_id=first, second_id=second)
    if second is None:
        table.basis, table.first_points = EventTable.Basis.BYE, 1
    return table


def _start(event: Event, table: EventTable) -> None:
    entrants = [each for each in (table.first, table.second) if each]
    for each in entrants:
        if not (each.user and each.user.is_active):  # They are being deleted.
            each.status = Entrant.Status.LEFT
    users = [each.user for each in entrants if each.user and each.status == Entrant.Status.IN]
    if len(users) < 2:
        results.forfeit_withdrawn(event, table)
        return
    kind = find_kind(event.kind_slug)
    options, material, seed = _deal_for(event, kind, table.round)
    table.game = start_game(
        kind,
        options,
        [Player(user, user.name) for user in users],
        material=material,
        seed=seed,
        clock=event.clock,
        is_public=event.is_public,
        is_rated=event.is_rated,
        opener=0,
    )
    table.save(update_fields=["game"])


def _deal_for(event: Event, kind: Kind, number: int) -> tuple[Json, Json | None, str | None]:
    """A game's options, material and seed. In a race, a Swiss round's tables share all three."""
    if not kind.is_race:
        return event.options, None, None
    of_round = Game.objects.filter(event_table__event=event, event_table__round=number)
    if event.is_swiss and (alike := of_round.first()):
        return alike.options, alike.material, alike.seed
    with rules_refusals():
        dealt = kind.deal_set_words(latest_options(kind, event.options))
    return (dealt.options, dealt.material, None) if dealt else (event.options, None, None)
