"""Making, answering and withdrawing challenges."""

from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import classrooms, limits
from accounts.blocks import has_blocked
from accounts.inbox import items as inbox
from accounts.models import User
from friends import access
from friends.friendships import redraw
from friends.models import Challenge
from games.kinds import kinds_for_two
from games.kinds.base import Kind
from games.models import Game
from games.play import quota
from games.play.alerts import game_key
from games.rules.contract import Json
from games.tables.clocks import check_clock
from games.tables.options import check_playable
from lobbies import equals
from lobbies.hosting import Setup
from pwuca_core.refusals import Refusal

LIVE_LASTS = timedelta(minutes=30)
"""Short, because accepting starts a clock for the challenger too."""
SLOW_LASTS = timedelta(days=3)
KEPT_FOR = timedelta(days=90)
MAX_WAITING = 20
MAX_SHOWN = 50

Status = Challenge.Status


def check_terms(kind: Kind, options: Json, setup: Setup, *players: User | None) -> None:
    if kind not in kinds_for_two():
        message = _("%(game)s is not a game for two. Open a lobby, and invite your friends.")
        raise Refusal("player_count", message % {"game": kind.title}, 409)
    if setup.is_rated and any(player.is_guest for player in players if player):
        raise Refusal("account_needed", _("In a rated game both players need an account."), 403)
    check_clock(kind, setup.clock)
    check_playable(kind, kind.default_options(False, setup.is_rated) | options, 2)


@transaction.atomic
def make(user: User, to: User | None, kind: Kind, options: Json, setup: Setup) -> Challenge:
    """With no `to`, it is for anyone who has its link. It replaces one to the same person."""
    other = access.lock_pair(user, to or user)
    if to:
        access.check_may_challenge(user, other)
    check_terms(kind, options, setup, user, to)
    quota.check_room(user)
    waiting = Challenge.objects.waiting().filter(challenger=user)
    for earlier in waiting.filter(opponent=to) if to else ():
        if (earlier.kind, earlier.options, earlier.setup) == (kind, options, setup):
            return earlier
        _close(earlier, Status.WITHDRAWN)
    if waiting.count() >= MAX_WAITING:
        message = _("You have %(count)s challenges waiting. Withdraw one first.")
        raise Refusal("too_many_challenges", message % {"count": MAX_WAITING}, 409)
    limits.spend("challenge", user)
    challenge = user.challenges_made.create(
        opponent=to,
        kind_slug=kind.slug,
        options=options,
        lobby_setup=asdict(setup),
        expires_at=timezone.now() + (LIVE_LASTS if setup.clock.is_live else SLOW_LASTS),
    )
    if to:
        _tell(other, user, challenge, gettext_noop("%(name)s challenges you to %(game)s"))
    redraw(user.pk, challenge.opponent_id)
    return challenge


def find(challenge_id: str, user: User | None) -> Challenge:
    """A challenge to one person is closed to everyone else, even with its link."""
    challenge = _challenges().filter(pk=challenge_id).first()
    if challenge and not classrooms.may_meet(user, challenge.challenger):
        challenge = None
    if challenge is None or (
        challenge.opponent
        and challenge.status != Status.ACCEPTED
        and user not in (challenge.challenger, challenge.opponent)
    ):
        raise Refusal("unknown_challenge", _("That challenge is gone, or is not for you."), 404)
    return challenge


def status_for(challenge: Challenge, user: User | None) -> str:
    """A block or a suspension reads as a withdrawal, so that it stays private."""
    challenger = challenge.challenger
    if challenge.status != Status.WAITING:
        return challenge.status
    if challenge.expires_at <= timezone.now() or not challenge.kind.is_installed:
        return Status.EXPIRED
    is_blocked = user and (has_blocked(challenger, user) or has_blocked(user, challenger))
    return Status.WITHDRAWN if is_blocked or not access.is_available(challenger) else Status.WAITING


def game_for(challenge: Challenge, user: User | None) -> Game | None:
    is_player = user is not None and user in (challenge.challenger, challenge.opponent)
    return challenge.game if is_player else None


def waiting_for(user: User) -> list[Challenge]:
    """Those that they have made and received, newest first."""
    own = Challenge.objects.waiting().of(user).prefetch_related("challenger", "opponent")
    own = own.exclude(challenger__in=user.blocks.values("blocked")).order_by("-created_at")
    return [each for each in own[:MAX_SHOWN] if access.is_available(each.challenger)]


def check_waiting(challenge: Challenge, user: User | None) -> None:
    if (status := status_for(challenge, user)) != Status.WAITING:
        raise Refusal(f"challenge_{status}", why_closed(status), 409)


def why_closed(status: str) -> str:
    return {
        "accepted": _("This challenge has already been accepted."),
        "declined": _("This challenge was declined."),
        "withdrawn": _("This challenge was withdrawn."),
        "expired": _("This challenge has expired."),
    }[status]


def accept(challenge_id: str, user: User) -> Game:
    """Start the game. Accepting again gives the same one."""
    while True:
        challenger = find(challenge_id, user).challenger
        with transaction.atomic():
            access.lock_pair(user, challenger)
            challenge = find(challenge_id, user)
            # Or else a guest has just signed in, and it is their account that must be locked.
            if challenge.challenger == challenger:
                return _start(challenge, user)


def _start(challenge: Challenge, user: User) -> Game:
    challenger, kind, setup = challenge.challenger, challenge.kind, challenge.setup
    if user == challenger:
        raise Refusal("own_challenge", _("This is your own challenge."), 403)
    if game := game_for(challenge, user):
        return game
    check_waiting(challenge, user)
    check_terms(kind, challenge.options, setup, user)
    limits.spend("game", user)
    quota.check_room(user)
    game = equals.open_and_start([challenger, user], kind, challenge.options, setup).game
    assert game
    challenge.opponent, challenge.game = user, game
    _close(challenge, Status.ACCEPTED)
    _tell(challenger, user, challenge, gettext_noop("%(name)s has accepted: %(game)s has begun"))
    return game


@transaction.atomic
def decline(challenge_id: str, user: User) -> None:
    access.lock_pair(user, find(challenge_id, user).challenger)
    challenge = find(challenge_id, user)
    if challenge.opponent != user:
        raise Refusal("not_yours", _("That challenge is gone, or is not for you."), 403)
    if _is_still_waiting(challenge):
        _close(challenge, Status.DECLINED)
        message = gettext_noop("%(name)s has declined your challenge")
        _tell(challenge.challenger, user, challenge, message)


@transaction.atomic
def withdraw(challenge_id: str, user: User) -> None:
    access.lock_pair(user, user)
    challenge = find(challenge_id, user)
    if challenge.challenger != user:
        raise Refusal("not_yours", _("Only its challenger can withdraw a challenge."), 403)
    if _is_still_waiting(challenge):
        _close(challenge, Status.WITHDRAWN)


def end_between(blocker: User, blocked: User) -> None:
    """The caller has locked both. What the blocked one sent is left to run out, unseen."""
    for challenge in Challenge.objects.waiting().of(blocker).of(blocked):
        if challenge.challenger_id == blocker.pk:
            _close(challenge, Status.WITHDRAWN)
        else:
            inbox.withdraw(challenge.inbox_key)


def tidy() -> None:
    """Take expired challenges out of inboxes, and forget old ones."""
    now = timezone.now()
    due = Challenge.objects.filter(status=Status.WAITING, expires_at__lte=now)
    for challenge in due[:200]:
        if challenge.opponent_id:
            inbox.withdraw(challenge.inbox_key, [challenge.opponent_id])
        due.filter(pk=challenge.pk).update(status=Status.EXPIRED)
    old = Challenge.objects.filter(status__in=Status.values, expires_at__lt=now - KEPT_FOR)
    Challenge.objects.filter(pk__in=[each.pk for each in old[:500]]).delete()


def _challenges() -> QuerySet[Challenge]:
    return Challenge.objects.select_related("challenger", "opponent")


def _is_still_waiting(challenge: Challenge) -> bool:
    """Ending one that has ended is harmless, but nobody may think that they stopped a game."""
    if challenge.status == Status.ACCEPTED:
        check_waiting(challenge, None)
    return challenge.status == Status.WAITING


def _close(challenge: Challenge, status: Challenge.Status) -> None:
    challenge.status = status
    Challenge.objects.filter(pk=challenge.pk).update(
        status=status, opponent=challenge.opponent_id, game=challenge.game_id
    )
    inbox.withdraw(challenge.inbox_key)
    redraw(challenge.challenger_id, challenge.opponent_id)


def _tell(user: User, sender: User, challenge: Challenge, message: str) -> None:
    inbox.post(
        user,
        "match" if challenge.game else "challenge",
        message,
        {"game": challenge.kind.title},
        link=(challenge.game or challenge).get_absolute_url(),
        key=game_key(challenge.game) if challenge.game else challenge.inbox_key,
        sender=sender,
        is_urgent=challenge.setup.clock.is_live,
        is_silent=challenge.status == Status.DECLINED,
    )
