"""Who may find a lobby, come in, and run it."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import classrooms, limits
from accounts.access import visitor
from accounts.blocks import has_blocked
from accounts.models import User
from lobbies.models import Lobby, LobbyQuerySet, Member
from pwuca_core.addresses import request_address
from pwuca_core.codes import typed_code
from pwuca_core.refusals import Refusal

MAX_MEMBERS = 60


def lobbies() -> LobbyQuerySet:
    return Lobby.objects.select_related("host", "game").defer("game__material", "game__last_move")


def find_lobby(code: str, user: User | None, address: str) -> Lobby:
    """The open lobby with this code, however it was typed. Wrong codes count by address."""
    code = typed_code(code)
    lobby = lobbies().filter(code=code).first()
    if lobby is None and user:
        mine = lobbies().filter(members__user=user, members__status=Member.Status.IN)
        lobby = mine.filter(former_codes__code=code).first()
    if lobby is None:
        limits.spend("wrong_code", address)
        message = _("No lobby has that code. Check it, or ask the host for a new link.")
        raise Refusal("unknown_lobby", message, 404)
    if membership(lobby, user) is None:
        # Past the limit a right guess is refused too, or guessing would still pay.
        limits.check("wrong_code", address)
    if lobby.classroom_id:
        classrooms.check_belongs(user, lobby.classroom_id)
    check_not_closed(lobby)
    return lobby


def requested_lobby(request: HttpRequest, code: str) -> Lobby:
    return find_lobby(code, visitor(request), request_address(request))


def check_not_closed(lobby: Lobby) -> None:
    if lobby.closed_at:
        raise Refusal("lobby_closed", _("This lobby has closed."), 409)


def membership(lobby: Lobby, user: User | None) -> Member | None:
    return lobby.members.active().filter(user=user).first() if user else None


def check_member(lobby: Lobby, user: User | None) -> Member:
    if member := membership(lobby, user):
        return member
    check_not_shut_out(lobby, user)
    raise Refusal("not_a_member", _("Join the lobby first."), 403)


def check_not_shut_out(lobby: Lobby, user: User | None) -> None:
    # Being blocked reads like being removed, so that a block stays private.
    if user and (
        lobby.members.filter(user=user, status=Member.Status.REMOVED).exists()
        or has_blocked(lobby.host_id, user)
    ):
        raise Refusal("removed", _("The host has closed this lobby to you."), 403)


def check_may_join(lobby: Lobby, user: User | None) -> None:
    check_not_shut_out(lobby, user)
    if user:
        classrooms.check_may_come(user, lobby.classroom_id, lobby.host, lobby.is_public)
    if lobby.is_locked:
        raise Refusal("lobby_locked", _("The host has locked this lobby."), 403)
    check_has_room(lobby)


def check_has_room(lobby: Lobby) -> None:
    if lobby.members.active().count() >= MAX_MEMBERS:
        message = _("This lobby is full: it holds %(count)s people.")
        raise Refusal("lobby_full", message % {"count": MAX_MEMBERS}, 409)


def is_in_charge(lobby: Lobby, user: User | None) -> bool:
    return user is not None and user.pk in (lobby.host_id, lobby.stand_in_id)


def as_stand_in(lobby: Lobby, user: User) -> User | None:
    """`user`, who is in charge, unless they are the host."""
    return None if user.pk == lobby.host_id else user


def check_in_charge(lobby: Lobby, user: User) -> None:
    if not is_in_charge(lobby, user):
        raise Refusal("not_host", _("Only the host can do that."), 403)


def check_host(lobby: Lobby, user: User) -> None:
    """Refuse a stand-in too, for changes that the host could not undo."""
    if user.pk != lobby.host_id and not (lobby.host_id is None and is_in_charge(lobby, user)):
        raise Refusal("not_host", _("Only the lobby’s own host can do that."), 403)


def check_account(user: User) -> None:
    if user.is_guest:
        raise Refusal("account_needed", _("Hosting a lobby needs an account."), 403)


def check_may_be_public(lobby: Lobby) -> None:
    pupils = lobby.members.filter(user__classroom__isnull=False)
    if lobby.classroom_id or pupils.exists():
        raise Refusal("has_pupils", _("A lobby that pupils have joined cannot be public."), 409)
