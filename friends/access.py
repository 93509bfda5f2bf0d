"""Whom a person may name, ask and challenge.

Someone who is blocked is never refused for it. What they send is kept, and goes unanswered.
"""

from django.core import signing
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import classrooms
from accounts.access import check_standing
from accounts.blocks import has_blocked
from accounts.locks import lock_person
from accounts.models import User
from accounts.names import account_named
from friends.models import Challenge, FriendLink, Privacy
from games.models import Seat
from lobbies.models import Member
from pwuca_core.refusals import Refusal

_SALT = "friend-link"


def known_guests(user: User) -> QuerySet[User]:
    """Any account can be looked up, but a guest only by those who have met them, and a pupil
    only by their class.
    """
    ways = [
        FriendLink.objects.filter(user=user).values("other"),
        FriendLink.objects.filter(other=user).values("user"),
        Challenge.objects.filter(opponent=user).values("challenger"),
        Member.objects.filter(lobby__members__user=user).values("user"),
        Seat.objects.filter(game__seats__user=user).values("user"),
    ]
    met = Q(*(Q(pk__in=way) for way in ways), _connector=Q.OR)
    in_reach = User.objects.filter(classrooms.within_reach_of(user), is_guest=True, is_active=True)
    return in_reach.filter(met | Q(classroom__isnull=False))


def numbered(user: User | None, number: int) -> User:
    other = User.objects.registered().filter(pk=number).first()
    return _found(other or (known_guests(user).filter(pk=number).first() if user else None))


def named(user: User, name: str) -> User:
    if account := account_named(name):
        return account
    guests = list(known_guests(user).filter(guest_name=name).exclude(pk=user.pk)[:2])
    if len(guests) > 1:
        message = _("Several guests have that name. Choose one on your friends page.")
        raise Refusal("ambiguous", message, 409)
    return _found(guests[0] if guests else None)


def personal_path(user: User) -> str:
    """It lets anyone ask to be this person's friend, and no more."""
    return reverse("personal-link", args=[signing.Signer(salt=_SALT).sign(str(user.pk))])


def with_key(key: str, user: User | None = None) -> User:
    try:
        number = signing.Signer(salt=_SALT).unsign(key)
    except signing.BadSignature:
        return _found(None)
    owner = User.objects.filter(pk=number, is_active=True).first()
    return _found(owner if owner and classrooms.may_meet(user, owner) else None)


def lock_pair(user: User, other: User) -> User:
    """Lock both, and check `user` again. Gives `other` as they are now."""
    lock_person(user, other)
    now = User.objects.in_bulk([user.pk, other.pk])
    check_standing(now[user.pk])
    return now[other.pk]


def check_may_approach(user: User, other: User) -> None:
    if user == other:
        raise Refusal("self", _("That is you."))
    if not classrooms.may_meet(user, other):
        classrooms.check_not_pupil(user)
        _found(None)
    if has_blocked(user, other):
        message = _("You have blocked %(name)s. You can lift that on your account page.")
        raise Refusal("blocked", message % {"name": other.name}, 409)
    if not is_available(other):
        raise Refusal("unavailable", _("%(name)s is not available.") % {"name": other.name}, 403)


def check_may_challenge(user: User, other: User) -> None:
    check_may_approach(user, other)
    allowed = Privacy.of(other).challengers
    if allowed == Privacy.Challengers.NOBODY:
        message = _("%(name)s is not taking challenges.")
    elif allowed == Privacy.Challengers.FRIENDS and not are_friends(user, other):
        message = _("%(name)s takes challenges only from friends.")
    else:
        return
    raise Refusal("no_challenges", message % {"name": other.name}, 403)


def are_friends(one: User, other: User) -> bool:
    return FriendLink.objects.between(one, other).count() == 2


def is_available(user: User) -> bool:
    return user.is_active and not user.is_locked_out


def _found(other: User | None) -> User:
    if other is None:
        raise Refusal("unknown_person", _("There is no such player."), 404)
    return other
