"""Computer players in a lobby. They take the seats that people leave empty."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.play import interventions
from games.tables.options import check_bot, check_playable
from lobbies import access, membership, seating
from lobbies.hosting import in_charge, replace_player
from lobbies.models import Lobby
from pwuca_core.refusals import Refusal


def add(lobby: Lobby, user: User, level: int, team: int | None = None) -> None:
    with in_charge(lobby, user) as lobby:
        if lobby.is_rated:
            raise Refusal("rated", _("A rated game has no computer players."), 409)
        check_bot(lobby.kind, lobby.options, level)
        plan = seating.plan(lobby)
        if plan.taken >= lobby.kind.rules.max_seats:
            raise Refusal("no_seat", _("The table is full."), 409)
        check_playable(lobby.kind, lobby.options, plan.taken + 1, has_bots=True)
        lobby.bots = [*(lobby.bots[bot.index] for bot in plan.bots), {"level": level, "team": team}]


def remove(lobby: Lobby, user: User, index: int | None) -> None:
    with in_charge(lobby, user) as lobby:
        lobby.bots = [bot for at, bot in enumerate(lobby.bots) if at != index]


def take_over(lobby: Lobby, user: User, seat: int) -> None:
    with in_charge(lobby, user) as lobby:
        replace_player(lobby, seat, None, access.as_stand_in(lobby, user))


def take_own_seat(lobby: Lobby, user: User) -> None:
    """Hand `user`'s seat to the computer, so that they can go without spoiling the game."""
    game = membership.game_going(lobby)
    for seat in game.seats.filter(user=user):
        interventions.hand_over(game.pk, seat.number, None, by=user)
