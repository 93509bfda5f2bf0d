"""What this app holds of a person: see `accounts.personal_data`."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games import left_behind
from games.archive import history, ratings, replays, totals
from games.kinds import KINDS
from games.models import DELETED_NAME, Game, Move, Seat
from games.play import interventions
from games.tables.table import Table
from pwuca_core.locks import in_batches, lock

_GAMES_AT_ONCE = 50
_ROWS_AT_ONCE = 1000
_NAMELESS = {"name": DELETED_NAME, "chosen_face": "", "user": None}


def lock_shared(users: Sequence[User]) -> None:
    lock(_playing(users))


def merge_bulk(guest: User, user: User) -> None:
    """Move all but the newest games to `user`. Those move in `merge`, with their lobbies."""
    for games in in_batches(_games_of(guest)[_GAMES_AT_ONCE:], _GAMES_AT_ONCE):
        with transaction.atomic():
            lock(User.objects.filter(pk__in=[guest.pk, user.pk]))
            lock(Game.objects.filter(pk__in=games))
            _hand_over(games, guest, user)
            totals.mark_stale(games, guest)


def merge(guest: User, user: User) -> None:
    games = _games_of(guest)
    _hand_over(games, guest, user)
    own = user.admissions.filter(game=OuterRef("game"))
    guest.admissions.exclude(Exists(own)).update(user=user)
    for kind in KINDS.values():
        kind.merge_guest(guest, user)
    left_behind.merge_guest(guest, user)
    totals.mark_stale(games, guest)


def renamed(user: User) -> None:
    _name_seats(user.seats.all(), user)
    interventions.note_change(in_progress(user))


def export(user: User) -> dict[str, Any]:
    tables = (Table.load(row.game.pk) for row in history.iter_rows(history.seats_of(user)))
    return {
        "games": (_export_game(each, user) for each in tables),
        "ratings": list(user.ratings.values("kind", "mu", "sigma", "games")),
        "totals": totals.export(user),
        **{slug: data for slug, kind in KINDS.items() if (data := kind.export(user))},
    }


def _export_game(table: Table, user: User) -> dict[str, Any]:
    if table.kind.is_installed:
        return replays.lazy_export(table, replays.viewer_for(table, user.pk))
    # Only the rules can tell a secret, so this has what is public and what the user sent.
    game = table.game
    own = game.moves.filter(user=user).order_by("number").values("number", "action", "played_at")
    return {
        **{name: table.position().public[name] for name in ("game", "status", "rated", "seats")},
        "playable": False,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "own_moves": list(own),
    }


def forget_bulk(user: User) -> None:
    for [game_id] in in_batches(in_progress(user), 1):
        interventions.withdraw(game_id, user)
    for kind in KINDS.values():
        kind.forget_in_games(user)
    for keys in in_batches(list(user.moves.values_list("pk", flat=True)), _ROWS_AT_ONCE):
        Move.objects.filter(pk__in=keys).update(user=None)
    over = user.seats.exclude(game__status=Game.Status.PLAYING)
    for keys in in_batches(list(over.values_list("pk", flat=True)), _ROWS_AT_ONCE):
        Seat.objects.filter(pk__in=keys).update(**_NAMELESS)


def forget(user: User) -> None:
    """Take the user off their seats and moves, which stay so that others' games remain whole."""
    withdraw_everywhere(user)
    going = in_progress(user)
    for kind in KINDS.values():
        kind.forget(user)
    user.seats.update(**_NAMELESS)
    interventions.note_change(going)


def withdraw_everywhere(user: User) -> None:
    """Resign all the user's games. Call inside `personal_data.locking`."""
    ratings.lock_for(_playing([user]))
    for game_id in in_progress(user):
        interventions.withdraw(game_id, user)


def in_progress(user: User) -> list[str]:
    return list(history.seats_of(user, result=Game.Status.PLAYING).values_list("game", flat=True))


def _playing(users: Sequence[User]) -> QuerySet[Game]:
    seats = Seat.objects.filter(user__in=users, result="")
    return Game.objects.playing().filter(pk__in=seats.values("game"))


def _games_of(user: User) -> list[str]:
    return list(history.seats_of(user).values_list("game", flat=True))


def _hand_over(games: list[str], guest: User, user: User) -> None:
    """Move the guest's seats to `user`, except in games that both played: nobody gets two sides."""
    played = user.seats.filter(game__in=games).values_list("game", flat=True)
    former = user.admissions.filter(game__in=games).exclude(former_seat=None)
    free = list(set(games) - set(played) - set(former.values_list("game", flat=True)))
    seats = Seat.objects.filter(game__in=free, user=guest)
    _name_seats(seats, user)
    seats.update(user=user)
    Move.objects.filter(game__in=free, user=guest).update(user=user)
    interventions.note_change(free)


def _name_seats(seats: QuerySet[Seat], user: User) -> None:
    seats.update(chosen_face=user.chosen_face)
    # The names at one keyboard are those that were typed, not the user's.
    seats.exclude(game__mode=Game.Mode.KEYBOARD).update(name=user.name)
