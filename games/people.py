"""What this app holds of a person: see `accounts.personal_data`."""

from typing import Any

from django.db.models import Q

from accounts.models import User
from games import history, replays, stewarding
from games.kinds import KINDS
from games.models import DELETED_NAME, Game
from games.table import Table


def merge(guest: User, user: User) -> None:
    """Where the user has played too, the guest's seat stays behind: nobody gets two sides."""
    theirs = Game.objects.filter(
        Q(seats__user=user) | Q(admissions__in=user.admissions.exclude(former_seat=None))
    )
    guest.seats.exclude(game__in=theirs).update(user=user)
    guest.moves.exclude(game__in=user.moves.values("game")).filter(
        game__in=user.seats.values("game")
    ).update(user=user)
    guest.admissions.exclude(game__in=user.admissions.values("game")).update(user=user)
    for kind in KINDS.values():
        kind.merge_guest(guest, user)
    renamed(user)


def renamed(user: User) -> None:
    # The names at one keyboard are those that were typed, not the user's.
    seats = user.seats.exclude(game__mode=Game.Mode.KEYBOARD)
    seats.update(name=user.name)
    stewarding.note_change(in_progress(user))


def export(user: User) -> dict[str, Any]:
    tables = (Table.load(row.game.pk) for row in history.iter_rows(history.seats_of(user)))
    return {
        "games": (replays.lazy_export(each, replays.viewer_for(each, user.pk)) for each in tables),
        "ratings": list(user.ratings.values("kind", "mu", "sigma", "games")),
        **{slug: data for slug, kind in KINDS.items() if (data := kind.export(user))},
    }


def forget(user: User) -> None:
    """The seats and moves stay, with no name on them, so other people's games remain whole."""
    going = in_progress(user)
    for game_id in going:
        stewarding.withdraw(game_id, user)
    for kind in KINDS.values():
        kind.forget(user)
    user.seats.update(name=DELETED_NAME, user=None)
    stewarding.note_change(going)


def in_progress(user: User) -> list[str]:
    return list(history.seats_of(user, result=Game.Status.PLAYING).values_list("game", flat=True))
