"""A lobby of equals has no host and no stand-in, so nobody has any power over another.

It opens with its game, takes in nobody new, and plays again when its players agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import limits
from accounts.inbox import items as inbox
from accounts.locks import lock_person
from accounts.models import Block, User
from games.kinds.base import Kind
from games.models import Game
from games.play import quota
from games.rules.contract import Json
from lobbies import access, hosting, membership, seating
from lobbies.changes import changing
from lobbies.models import Lobby, Member
from pwuca_core.locks import lock
from pwuca_core.refusals import Refusal

OFFER_LASTS = timedelta(minutes=10)
"""Unless the game is slow. Or a clock could start for someone who went to bed."""


@transaction.atomic
def open_and_start(
    users: Sequence[User],
    kind: Kind,
    options: Json,
    setup: hosting.Setup,
    bot_levels: Sequence[int] = (),
) -> Lobby:
    """Callers check blocks, standing and limits. Lock no row before this but all of `users`."""
    lock_person(*users)
    lobby = Lobby(kind_slug=kind.slug, is_among_equals=True, is_locked=True)
    lobby.bots = [{"level": level, "team": None} for level in bot_levels]
    hosting.save_new(lobby, users[0], options, setup)
    for position, user in enumerate(users):
        lobby.members.create(user=user, position=position)
    hosting.deal(lobby, None)
    lobby.save()
    for user in users:
        transaction.on_commit(partial(membership.rename_namesakes, user), robust=True)
    return lobby


@dataclass(frozen=True)
class Rematch:
    """How the offer of another game stands, for one member."""

    offered_by: list[Member]
    """The others who would play."""
    is_mine: bool
    is_possible: bool


def rematch_for(lobby: Lobby, user: User | None) -> Rematch:
    members = list(lobby.members.active().select_related("user"))
    blocked = set(user.blocks.values_list("blocked", flat=True)) if user else set()
    others = [each for each in members if each.user != user and each.user_id not in blocked]
    return Rematch(
        [each for each in others if _has_offered(lobby, each)],
        any(each.user == user and _has_offered(lobby, each) for each in members),
        len(others) + 1 >= _fewest(lobby),
    )


@transaction.atomic
def offer_rematch(lobby: Lobby, user: User) -> Game | None:
    """Offer another game, or accept the offer. Gives the game, once there is one."""
    limits.spend("game", user)
    quota.check_room(user)
    # A game with no host locks all its players, and people come before the lobby.
    locked = lock(User.objects.filter(pk__in=lobby.members.active().values("user")))
    with changing(lobby) as lobby:
        me = access.check_member(lobby, user)
        if not lobby.is_among_equals:
            raise Refusal("has_host", _("Here the host starts the next game."), 409)
        if game := lobby.game_in_progress:
            return game
        if not rematch_for(lobby, user).is_possible:
            raise Refusal("player_count", _("Too few players are left for a rematch."), 409)
        lobby.members.filter(pk=me.pk).update(offered_at=timezone.now(), sits_out=False)
        plan = seating.plan(lobby)
        willing = [each for each in plan.seated if _has_offered(lobby, each)]
        away = [each for each in seating.absent(lobby, plan, user) if each not in willing]
        ids = {each.user_id for each in willing}
        if (
            len(willing) < max(_fewest(lobby), len(plan.seated) - len(away))
            or not ids <= set(locked)
            # Someone who is blocked is left waiting, so that the block stays private.
            or Block.objects.filter(blocker__in=ids, blocked__in=ids).exists()
        ):
            if not _has_offered(lobby, me):
                _tell(lobby, user, [each.user for each in plan.members if each not in willing])
            return None
        lobby.members.exclude(user__in=ids).update(sits_out=True)
        lobby.members.update(offered_at=None)
        game = hosting.deal(lobby, None)
        inbox.withdraw(_inbox_key(lobby))
        return game


def call_off_rematch(lobby: Lobby, user: User) -> None:
    """Take back one's own offer. With none, decline the others'."""
    with changing(lobby) as lobby:
        me = access.check_member(lobby, user)
        if lobby.game_in_progress:
            return
        inbox.withdraw(_inbox_key(lobby))
        members = lobby.members.active()
        if _has_offered(lobby, me):
            members.filter(pk=me.pk).update(offered_at=None)
        elif members.count() > _fewest(lobby):
            # The rest can play on, once they ask again.
            members.filter(pk=me.pk).update(sits_out=True)
            members.update(offered_at=None)
        else:
            members.update(offered_at=None)


def _tell(lobby: Lobby, sender: User, others: list[User]) -> None:
    for other in others:
        inbox.post(
            other,
            "challenge",
            gettext_noop("%(name)s offers you a rematch"),
            link=(lobby.game or lobby).get_absolute_url(),
            key=_inbox_key(lobby),
            sender=sender,
            is_urgent=not lobby.clock.is_slow,
        )


def _inbox_key(lobby: Lobby) -> str:
    return f"rematch:{lobby.pk}"


def _fewest(lobby: Lobby) -> int:
    return max(1 if lobby.bots else 2, lobby.kind.rules.min_seats - len(lobby.bots))


def _has_offered(lobby: Lobby, member: Member) -> bool:
    if member.offered_at is None:
        return False
    return lobby.clock.is_slow or timezone.now() - member.offered_at < OFFER_LASTS
