"""Coming to a lobby, leaving it, and one's own place in it."""

from itertools import count

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.guests import name_guest
from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, check_no_namesake
from accounts.notices import notify
from games.kinds import KINDS
from games.kinds.base import Player
from games.models import Game
from games.play import interventions
from games.tables import access as game_access
from lobbies import access, seating
from lobbies.changes import changing, group_of
from lobbies.models import Lobby, Member
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import recheck
from pwuca_core.text import name_key


def join(lobby: Lobby, user: User, sits_out: bool = False) -> Member:
    """Make `user` a member, unless they are one already."""
    if member := access.membership(lobby, user):
        return member
    with changing(lobby, user) as lobby:
        if member := access.membership(lobby, user):
            return member
        access.check_may_join(lobby, user)
        if user.is_guest and not user.is_pupil:
            check_name_is_free(lobby, user.name)
        now, game = timezone.now(), lobby.game_in_progress
        last = lobby.members.aggregate(last=Max("position", default=0))["last"]
        fields = {"status": Member.Status.IN, "position": last + 1, "team": None, "seen_at": now}
        fields |= {"present_since": now, "sits_out": sits_out, "missed_out": game is not None}
        member = lobby.members.update_or_create(user=user, defaults=fields)[0]
        seating.save(seating.plan(lobby))
        if lobby.game:
            game_access.admit(lobby.game, [user.pk])
    rename_namesakes(user)
    return member


def rename_namesakes(user: User) -> None:
    """Give a number to any guest who shares a lobby and a name with `user`.

    An account cannot pick another name at the door, as a guest does. Call with no lock held.
    """
    for guest in _company(user).filter(is_guest=True, classroom=None):
        if name_key(guest.name) == name_key(user.name):
            taken = {name_key(each.name) for each in _company(guest)}
            names = (f"{guest.name[: MAX_NAME_LENGTH - 4]} {number}" for number in count(2))
            name_guest(guest, next(name for name in names if name_key(name) not in taken))
            message = gettext_noop("Someone else in your lobby has your name, so you are %(name)s.")
            notify(guest, message, name=guest.name)


def _company(user: User) -> QuerySet[User]:
    """The others in `user`'s lobbies."""
    lobbies = user.memberships.filter(status=Member.Status.IN, lobby__closed_at=None)
    members = Member.objects.active().filter(lobby__in=lobbies.values("lobby"))
    return User.objects.filter(pk__in=members.values("user")).exclude(pk=user.pk)


def rename_guest(guest: User, name: str) -> None:
    for lobby in Lobby.objects.joined_by(guest):
        check_name_is_free(lobby, name, guest)
    name_guest(guest, name)


def check_name_is_free(lobby: Lobby, name: str, owner: User | None = None) -> None:
    members = lobby.members.active().select_related("user")
    check_no_namesake(name, (member.user for member in members if member.user != owner))


def leave(lobby: Lobby, user: User) -> None:
    with changing(lobby) as lobby:
        end_membership(lobby, access.check_member(lobby, user), Member.Status.LEFT)


def leave_all(user: User) -> None:
    """Leave every lobby. Call inside `personal_data.locking`."""
    for lobby in Lobby.objects.joined_by(user):
        leave(lobby, user)


def end_membership(lobby: Lobby, member: Member, status: Member.Status) -> None:
    """Remove a member, who resigns any game, and pass on the host's role. Call in `changing`."""
    member.status = status
    member.save(update_fields=["status"])
    if game := lobby.game_in_progress:
        interventions.withdraw(game.pk, member.user)
        if status == Member.Status.REMOVED:
            game_access.bar(game, [member.user_id])
    if member.user_id == lobby.stand_in_id:
        lobby.stand_in = None
    remaining = list(lobby.members.active().select_related("user").order_by("present_since"))
    if not remaining:
        lobby.closed_at = timezone.now()
    elif member.user_id == lobby.host_id:
        remaining.sort(key=lambda each: not each.is_present)
        # Guests cannot own a lobby, but one can keep the evening going.
        lobby.host = next((each.user for each in remaining if not each.user.is_guest), None)
        eligible = (each.user for each in remaining if not each.user.is_pupil)
        lobby.stand_in = None if lobby.host else next(eligible, None)
    recheck(group_of(lobby.pk))


def set_sitting_out(lobby: Lobby, user: User, member_id: int | None, sits_out: bool) -> None:
    with changing(lobby) as lobby:
        member = _self_or_charge(lobby, user, member_id)
        lobby.members.filter(pk=member.pk).update(sits_out=sits_out, team=None)
        seating.save(seating.plan(lobby))


def set_team(lobby: Lobby, user: User, member_id: int | None, team: int) -> None:
    with changing(lobby) as lobby:
        member = _self_or_charge(lobby, user, member_id)
        _check_team(team, lobby.kind.rules.teams)
        seating.save(seating.plan(lobby))
        lobby.members.filter(pk=member.pk).update(team=team)


def join_game(lobby: Lobby, user: User, team: int | None) -> None:
    """Take a seat in the game in progress, where its rules allow latecomers."""
    with changing(lobby) as lobby:
        member = access.check_member(lobby, user)
        game = game_going(lobby)
        if teams := KINDS[game.kind].rules_of(game.rules_version).teams:
            _check_team(team, teams)
        interventions.seat_latecomer(game.pk, Player(user, user.name, team if teams else None))
        lobby.members.filter(pk=member.pk).update(team=team, sits_out=False, missed_out=False)


def game_going(lobby: Lobby) -> Game:
    if game := lobby.game_in_progress:
        return game
    raise Refusal("no_game", _("No game is in progress."), 409)


def find_member(lobby: Lobby, member_id: int | None) -> Member:
    if member := lobby.members.active().select_related("user").filter(pk=member_id or 0).first():
        return member
    raise Refusal("unknown_member", _("That person is no longer in the lobby."), 404)


def _self_or_charge(lobby: Lobby, user: User, member_id: int | None) -> Member:
    me = access.check_member(lobby, user)
    if member_id in (None, me.pk):
        return me
    access.check_in_charge(lobby, user)
    return find_member(lobby, member_id)


def _check_team(team: int | None, teams: int) -> None:
    if team not in range(teams):
        raise Refusal("unknown_team", _("There is no such team."))


show_out = end_membership  # Its released name.
