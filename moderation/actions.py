"""What a moderator can do. Each action makes its change, tells the people, and is logged."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import models, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django_stubs_ext import StrOrPromise

from accounts import names, second_factor
from accounts.models import User
from accounts.notices import notify, notify_with_link
from accounts.personal_data import locking, note_new_name
from events import entering, organising, results
from events.models import Event
from events.people import hand_over_to_the_clock
from games import people
from games.archive import ratings
from games.kinds import stored_kind
from games.models import Game
from games.play import interventions
from lobbies import chat, hosting, membership
from lobbies.models import Lobby, Message
from moderation import reports
from moderation.authority import check_may_judge, subject_of
from moderation.models import AuditEntry, Report
from pwuca_core.locks import lock
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import recheck_user

_MUTED = gettext_noop("You are muted until %(time)s. The reason: %(reason)s")

# Stored notices still have this wording.
gettext_noop("A moderator annulled a rated result of yours: %(reason)s")


@dataclass(frozen=True)
class Order:
    reason: str
    hours: int = 24
    name: str = ""


@dataclass(frozen=True)
class Action:
    label: StrOrPromise
    model: type[models.Model]
    run: Callable[[Any, Order], str | None]
    """Gives a detail for the log."""
    applies: Callable[[Any], object] = lambda _target: True
    is_for_superusers: bool = False


@transaction.atomic
def perform(
    moderator: User, name: str, target: Any, order: Order, report: Report | None = None
) -> None:
    lock(User.objects.filter(pk__in=[user.pk for user in _concerned(target)]))
    try:
        target.refresh_from_db()
    except ObjectDoesNotExist:
        raise _not_applicable() from None
    action, subject = ACTIONS[name], subject_of(target)
    check_may_judge(moderator, report, target)
    if action.is_for_superusers and not moderator.is_superuser:
        raise Refusal("forbidden", _("Only a superuser can do that."), 403)
    if not action.applies(target):
        raise _not_applicable()
    described = str(target)
    log(moderator, name, described, order.reason, action.run(target, order) or "", subject)
    if report:
        reports.close(report)


def log(
    moderator: User,
    action: str,
    target: str,
    reason: str,
    detail: str = "",
    person: User | None = None,
) -> None:
    AuditEntry.objects.create(
        moderator=moderator.name,
        action=action,
        target=target,
        reason=reason,
        detail=detail,
        person_number=person.pk if person else None,
    )


def _not_applicable() -> Refusal:
    return Refusal("not_applicable", _("That has been done already, or does not apply."), 409)


def _concerned(target: Any) -> Iterable[User]:
    """Those whom an action may change or tell."""
    match target:
        case Game():
            return _players(target)
        case Lobby():
            return _inside(target)
        case Event():
            return _taking_part(target)
    return filter(None, [subject_of(target)])


def _update(user: User, **fields: Any) -> None:
    User.objects.filter(pk=user.pk).update(**fields)
    user.refresh_from_db()
    recheck_user(user.pk)


def _tell(users: Iterable[User], message: str, order: Order) -> None:
    for user in users:
        notify(user, message, reason=order.reason)


def _tell_players(game: Game, message: str, order: Order) -> None:
    """With a link to the game, and its title in each player's language."""
    for user in _players(game):
        with translation.override(user.language or settings.LANGUAGE_CODE):
            title = str(stored_kind(game.kind).title)
        facts = {"game": title, "time": game.started_at.isoformat()}
        notify_with_link(user, game.permanent_url(), message, reason=order.reason, **facts)


def _players(game: Game) -> Iterable[User]:
    return User.objects.filter(seats__game=game).distinct()


def _inside(lobby: Lobby) -> Iterable[User]:
    return User.objects.filter(memberships__in=lobby.members.active())


def _taking_part(event: Event) -> Iterable[User]:
    return User.objects.filter(
        pk__in=[event.organiser_id or 0, *event.entrants.active().user_ids()]
    )


def _warn(user: User, order: Order) -> None:
    _tell([user], gettext_noop("A moderator warns you: %(reason)s"), order)


def _mute(user: User, order: Order) -> str:
    until = timezone.now() + timedelta(hours=order.hours)
    _update(user, muted_until=until, mute_reason=order.reason)
    user.notices.filter(message=_MUTED).delete()
    notify(user, _MUTED, time=until.isoformat(), reason=order.reason)
    return f"{until:%Y-%m-%d %H:%M} UTC"


def _suspend(user: User, order: Order) -> str:
    until = timezone.now() + timedelta(hours=order.hours)
    _update(user, suspended_until=until, lockout_reason=order.reason)
    return f"{until:%Y-%m-%d %H:%M} UTC"


def _ban(user: User, order: Order) -> None:
    """Ban someone, and take them out of their lobbies and games so that nobody waits for them."""
    _update(user, is_banned=True, lockout_reason=order.reason)
    with locking(user):
        people.withdraw_everywhere(user)
        membership.leave_all(user)
        entering.leave_all(user)
        hand_over_to_the_clock(user)


def _lift(user: User, order: Order) -> None:
    _update(
        user,
        is_banned=False,
        suspended_until=None,
        muted_until=None,
        lockout_reason="",
        mute_reason="",
    )
    user.notices.filter(message=_MUTED).delete()
    _tell([user], gettext_noop("A moderator has lifted your restrictions: %(reason)s"), order)


def _rename(user: User, order: Order) -> str:
    wanted = order.name or f"player{user.pk}"
    if user.is_guest:
        _update(user, guest_name=names.clean_guest_name(wanted))
    else:
        username = names.clean_username(wanted, user)
        # A new username holds up the commit of each move of theirs, so their games come first.
        with locking(user), names.taking_a_name():
            names.keep_for_signing_in(user)
            _update(user, username=username)
    note_new_name(user)
    message = gettext_noop("A moderator has changed your name to %(name)s: %(reason)s")
    notify(user, message, name=user.name, reason=order.reason)
    return user.name


def _remove_second_factor(user: User, order: Order) -> None:
    second_factor.remove(user, order.reason)


def _hide(message: Message, order: Order) -> None:
    chat.hide(message)
    _tell([message.author], gettext_noop("A moderator hid a message of yours: %(reason)s"), order)


def _close(lobby: Lobby, order: Order) -> str:
    _tell(_inside(lobby), gettext_noop("A moderator closed your lobby: %(reason)s"), order)
    hosting.close(lobby)
    if lobby.game_id:
        interventions.abort(lobby.game_id, "moderator")
    return lobby.code


def _close_event(event: Event, order: Order) -> str:
    message = gettext_noop("A moderator closed your event: %(reason)s")
    _tell(_taking_part(event), message, order)
    organising.close(event)
    return event.code


def _abort(game: Game, order: Order) -> None:
    interventions.abort(game.pk, "moderator")
    _tell_players(game, gettext_noop("A moderator ended your game: %(reason)s"), order)


def _annul(game: Game, order: Order) -> None:
    results.on_annul(game)
    ratings.annul(game)
    message = gettext_noop("A moderator annulled your game of %(game)s (%(time)s): %(reason)s")
    _tell_players(game, message, order)


def _dismiss(report: Report, order: Order) -> None:
    reports.close(report)


ACTIONS = {
    "hide": Action(
        gettext_lazy("Hide the message"), Message, _hide, lambda said: not said.is_hidden
    ),
    "warn": Action(gettext_lazy("Warn"), User, _warn),
    "mute": Action(gettext_lazy("Mute"), User, _mute),
    "suspend": Action(gettext_lazy("Suspend"), User, _suspend, lambda user: not user.is_banned),
    "ban": Action(gettext_lazy("Ban"), User, _ban, lambda user: not user.is_banned),
    "lift": Action(gettext_lazy("Lift"), User, _lift, lambda u: u.is_locked_out or u.is_muted),
    "rename": Action(gettext_lazy("Rename"), User, _rename),
    "remove second factor": Action(
        gettext_lazy("Remove the second factor"),
        User,
        _remove_second_factor,
        second_factor.has_one,
        is_for_superusers=True,
    ),
    "close": Action(
        gettext_lazy("Close the lobby"), Lobby, _close, lambda lobby: not lobby.closed_at
    ),
    "close event": Action(
        gettext_lazy("Close the event"),
        Event,
        _close_event,
        lambda event: event.stopped_by != Event.Stopper.MODERATOR,
    ),
    "abort": Action(gettext_lazy("Abort the game"), Game, _abort, lambda game: game.is_playing),
    "annul": Action(
        gettext_lazy("Annul the result"), Game, _annul, lambda g: g.is_rated and not g.is_playing
    ),
    "dismiss": Action(
        gettext_lazy("Dismiss the report"), Report, _dismiss, lambda report: report.is_open
    ),
}

_OTHERS_LOGGED = {
    "rights": gettext_lazy("Change rights"),
    "reset link": gettext_lazy("Make a one-time password reset link"),
    "allow word": gettext_lazy("Allow: it counts as a word"),
    "deny word": gettext_lazy("Deny: it does not count as a word"),
    "dismiss word": gettext_lazy("Dismiss: leave the word as it is"),
    "withdraw ruling": gettext_lazy("Withdraw a ruling"),
}


def label(logged: str) -> StrOrPromise:
    """What an audit entry's `action` is called."""
    return ACTIONS[logged].label if logged in ACTIONS else _OTHERS_LOGGED.get(logged, logged)
