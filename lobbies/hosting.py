"""Opening a lobby, and all that its host can do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any, Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import limits
from accounts.access import check_not_muted
from accounts.locks import lock_person
from accounts.models import User
from accounts.notices import notify_with_link
from dictionary.lexicon.languages import DEFAULT, installed
from games.clocks import Clock
from games.kinds.base import Kind, Player
from games.models import Game
from games.play import interventions
from games.play.starting import start_game
from games.rules.contract import Json
from games.tables import access as game_access
from games.tables import options as game_options
from games.tables.clocks import check_clock, fitted
from games.tables.languages import in_language, language_of
from games.tables.table import Table
from lobbies import access, calls, membership, seating
from lobbies.changes import LIST_GROUP, changing, group_of
from lobbies.models import FormerCode, Lobby, LobbyGame, LobbyQuerySet, Member, new_code
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import publish, recheck

_FORMER_CODES_KEPT = 20


@dataclass(frozen=True)
class Setup:
    """A lobby's settings for any game. `title` has been through `forms.clean_title`."""

    title: str = ""
    is_public: bool = False
    is_rated: bool = False
    turn_seconds: int | None = None
    bank_seconds: int | None = None
    increment_seconds: int | None = None
    overtime_seconds: int | None = None
    is_chat_off: bool = False

    @property
    def clock(self) -> Clock:
        return Clock.of(self)


@transaction.atomic
def open_lobby(host: User, kind: Kind, options: Json, setup: Setup) -> Lobby:
    access.check_account(host)
    limits.spend("lobby", host)
    lock_person(host)
    lobby = Lobby(host=host, kind_slug=kind.slug)
    save_new(lobby, host, options, setup)
    lobby.members.create(user=host)
    if lobby.is_public:
        publish(LIST_GROUP, {"type": "changed"})
    return lobby


def save_new(lobby: Lobby, opener: User, options: Json, setup: Setup) -> None:
    lobby.code = _unused_code()
    _set_up(lobby, opener, options, setup)
    lobby.save()


def joinable(kind: Kind, as_guest: bool) -> LobbyQuerySet:
    listed = Lobby.objects.listed().filter(kind_slug=kind.slug).exclude(game__status="playing")
    return listed.filter(is_rated=False) if as_guest else listed


def quick_play(user: User, kind: Kind) -> Lobby:
    """Join the English public lobby that is nearest to starting, or open one."""
    listed = joinable(kind, user.is_guest)
    for lobby in listed.order_by("-member_count", "created_at")[:20]:  # type: ignore[misc]
        if language_of(lobby.options) != DEFAULT:
            continue
        if len(seating.plan(lobby).seated) < kind.rules.max_seats or access.membership(lobby, user):
            try:
                membership.join(lobby, user)
            except Refusal:
                continue
            return lobby
    if user.is_guest:
        message = _("No public lobby is open for this game. With an account you can open one.")
        raise Refusal("account_needed", message, 403)
    return open_lobby(user, kind, {}, Setup(is_public=True))


@contextmanager
def in_charge(lobby: Lobby, user: User) -> Iterator[Lobby]:
    with changing(lobby, user) as lobby:
        access.check_in_charge(lobby, user)
        yield lobby


def configure(lobby: Lobby, user: User, options: Json, setup: Setup) -> None:
    with in_charge(lobby, user) as lobby:
        if setup.is_public != lobby.is_public:
            access.check_host(lobby, user)
            access.check_may_be_public(lobby)
            if lobby.game:
                game_access.set_visibility(lobby.game, setup.is_public)
        if setup.is_chat_off != lobby.is_chat_off:
            _switch_chat(lobby, user, setup.is_chat_off)
        _set_up(lobby, user, options, setup)


@transaction.atomic
def amend(lobby: Lobby, user: User, kind: Kind | None, options: Json, **setup: Any) -> None:
    """Change only the game, the options and the fields of `Setup` that are given."""
    with in_charge(lobby, user) as lobby:
        if kind:
            lobby.change_kind(kind)
        # What the clock had goes if the game does not take it, or if the bank goes.
        lobby.bank_seconds = setup.get("bank_seconds", lobby.bank_seconds)
        lobby.clock = fitted(lobby.kind, lobby.clock)
    kept = {each.name: getattr(lobby, each.name) for each in fields(Setup)}
    chosen = lobby.options_by_kind.get(lobby.kind_slug, {})
    if (code := language_of(chosen | options)) in installed():
        chosen = in_language(lobby.kind, chosen, code)
    configure(lobby, user, chosen | options, Setup(**kept | setup))


def switch_game(lobby: Lobby, user: User, kind: Kind) -> None:
    with in_charge(lobby, user) as lobby:
        if kind.preselected_options and kind.slug != lobby.kind_slug:
            lobby.options_by_kind.setdefault(kind.slug, dict(kind.preselected_options))
        lobby.change_kind(kind)
        lobby.clock = fitted(kind, lobby.clock)


def start(lobby: Lobby, user: User) -> Game:
    with in_charge(lobby, user) as lobby:
        if lobby.game_in_progress:
            raise Refusal("started", _("This lobby’s game has already started."), 409)
        return deal(lobby, user)


def deal(lobby: Lobby, host: User | None) -> Game:
    """Start the next game. The caller has locked the lobby, and saves it."""
    plan, has_teams = seating.plan(lobby), bool(lobby.kind.rules.teams)
    earlier = Game.objects.filter(lobby_link__lobby=lobby, kind=lobby.kind_slug)
    game = lobby.game = start_game(
        lobby.kind,
        lobby.options,
        [Player(m.user, m.user.name, m.team if has_teams else None) for m in plan.seated]
        + [Player(None, bot.name, bot.team, bot.level) for bot in plan.bots],
        host,
        previous=earlier.order_by("started_at").last(),
        clock=lobby.clock,
        is_public=lobby.is_public,
        is_rated=lobby.is_rated,
    )
    LobbyGame.objects.create(lobby=lobby, game=game)
    game_access.admit(game, [member.user_id for member in plan.members])
    if removed := lobby.members.filter(status=Member.Status.REMOVED):
        game_access.bar(game, [member.user_id for member in removed])
    seating.rotate(plan)
    calls.call(member.user_id for member in plan.seated)
    return game


def start_without_absent(lobby: Lobby, user: User) -> Game:
    """Those who are away sit out, until they ask to be dealt in."""
    with transaction.atomic():
        with in_charge(lobby, user) as lobby:
            # Each seat that is freed may go to someone else who is away.
            while absent := seating.absent(lobby, seating.plan(lobby), user):
                lobby.members.filter(pk__in=[each.pk for each in absent]).update(sits_out=True)
        return start(lobby, user)


def move_member(lobby: Lobby, user: User, member_id: int, step: int) -> None:
    with in_charge(lobby, user) as lobby:
        seating.move(seating.plan(lobby), membership.find_member(lobby, member_id), step)


def rearrange(lobby: Lobby, user: User, how: Literal["shuffle", "balance"]) -> None:
    with in_charge(lobby, user) as lobby:
        arrange = seating.shuffle if how == "shuffle" else seating.balance
        arrange(seating.plan(lobby), lobby.kind.rules.teams)


def remove(lobby: Lobby, user: User, member_id: int) -> None:
    with in_charge(lobby, user) as lobby:
        member = membership.find_member(lobby, member_id)
        if member.user_id in (lobby.host_id, user.pk):
            raise Refusal("is_host", _("The host cannot be removed."), 403)
        game = lobby.game_in_progress
        if game and game.is_rated and game.seats.filter(user=member.user).exists():
            # Or a losing host could make the winner resign.
            raise Refusal("rated", _("A player cannot be removed during a rated game."), 409)
        if game:
            interventions.remove(game.pk, member.user, access.as_stand_in(lobby, user))
        membership.end_membership(lobby, member, Member.Status.REMOVED)


def readmit(lobby: Lobby, user: User, member_id: int | None) -> None:
    """Undo a removal. A game that they had to resign stays resigned."""
    access.check_host(lobby, user)
    removed = lobby.members.filter(pk=member_id or 0, status=Member.Status.REMOVED)
    if (member := removed.select_related("user").first()) is None:
        return
    with changing(lobby, member.user) as lobby:
        access.check_host(lobby, user)
        access.check_has_room(lobby)
        if removed.update(status=Member.Status.IN, team=None):
            if lobby.game:
                game_access.admit(lobby.game, [member.user_id])
            message = gettext_noop("The host has let you back into the lobby.")
            notify_with_link(member.user, lobby.get_absolute_url(), message)
    membership.rename_namesakes(member.user)


def set_locked(lobby: Lobby, user: User, is_locked: bool) -> None:
    with in_charge(lobby, user) as lobby:
        lobby.is_locked = is_locked


def set_chat_off(lobby: Lobby, user: User, is_off: bool) -> None:
    with in_charge(lobby, user) as lobby:
        _switch_chat(lobby, user, is_off)


def _switch_chat(lobby: Lobby, user: User, is_off: bool) -> None:
    if not is_off:
        access.check_host(lobby, user)
    lobby.is_chat_off = is_off
    recheck(group_of(lobby.pk))


def change_link(lobby: Lobby, user: User) -> Lobby:
    """Give the lobby a new code. Old links, screens and watch links work only for members."""
    with in_charge(lobby, user) as lobby:
        access.check_host(lobby, user)
        lobby.former_codes.create(code=lobby.code)
        surplus = lobby.former_codes.order_by("-pk")[_FORMER_CODES_KEPT:]
        FormerCode.objects.filter(pk__in=[each.pk for each in surplus]).delete()
        lobby.code = _unused_code()
        if lobby.game:
            game_access.set_visibility(lobby.game, lobby.is_public, renew_key=True)
        recheck(group_of(lobby.pk))
        return lobby


def hand_over(lobby: Lobby, user: User, member_id: int) -> None:
    with in_charge(lobby, user) as lobby:
        access.check_host(lobby, user)
        successor = membership.find_member(lobby, member_id).user
        access.check_account(successor)
        lobby.host, lobby.stand_in = successor, None


def give_seat(lobby: Lobby, user: User, member_id: int, seat: int) -> None:
    """Give a member an absent player's seat, as when a guest is back in another browser."""
    with in_charge(lobby, user) as lobby:
        member = membership.find_member(lobby, member_id)
        replace_player(lobby, seat, member.user, access.as_stand_in(lobby, user))
        lobby.members.filter(pk=member.pk).update(sits_out=False, missed_out=False)


def replace_player(
    lobby: Lobby, seat: int, heir: User | None, stand_in: User | None = None
) -> None:
    """Give a seat to `heir`, or with None to the computer. Call inside `in_charge`."""
    game = membership.game_going(lobby)
    former = game.seats.filter(number=seat).values_list("user", flat=True).first()
    if former and former == lobby.host_id:
        raise Refusal("is_host", _("The host keeps their seat."), 403)
    interventions.hand_over(game.pk, seat, heir, stand_in=stand_in)
    lobby.members.filter(user=former).update(sits_out=True)


def set_paused(lobby: Lobby, user: User, is_paused: bool) -> None:
    with in_charge(lobby, user) as lobby:
        game = membership.game_going(lobby)
        interventions.set_paused(game.pk, is_paused, access.as_stand_in(lobby, user))


def move_on(lobby: Lobby, user: User, version: int | None) -> None:
    """End the word in play, or call the next. With the `version` seen, twice does it once."""
    # With no lock on the lobby, since the next word may wait for the dictionary.
    access.check_in_charge(lobby, user)
    table = Table.load(membership.game_going(lobby).pk)
    if not interventions.may_move_on(table, user):
        raise Refusal("not_paced", _("In this game the host does not set the pace."), 409)
    interventions.move_on(table, table.game.version if version is None else version)


def end_game(lobby: Lobby, user: User) -> None:
    with in_charge(lobby, user) as lobby:
        game = membership.game_going(lobby)
        if game.is_rated:
            raise Refusal("rated", _("A rated game cannot be called off."), 409)
        interventions.abort(game.pk, "host", access.as_stand_in(lobby, user))


def close(lobby: Lobby) -> None:
    with changing(lobby) as lobby:
        lobby.closed_at = timezone.now()
        recheck(group_of(lobby.pk))


def _set_up(lobby: Lobby, user: User, options: Json, setup: Setup) -> None:
    if setup.title and setup.title != lobby.title:
        check_not_muted(user)
    check_clock(lobby.kind, setup.clock)
    defaults = lobby.kind.default_options(setup.is_public, setup.is_rated)
    options = lobby.kind.upgrade_options(options)
    chosen = game_options.resolved(lobby.kind, defaults | options)
    lobby.options_by_kind[lobby.kind_slug] = {name: chosen[name] for name in options}
    for name, value in vars(setup).items():
        setattr(lobby, name, value)
    plan = seating.plan(lobby) if lobby.pk else seating.Seating([], [], [])
    game_options.check_playable(lobby.kind, lobby.options, plan.taken, bool(plan.bots))


def _unused_code() -> str:
    while True:
        code = new_code()
        if not any(model.objects.filter(code=code).exists() for model in (Lobby, FormerCode)):
            return code
