"""Asking, accepting and ending friendships. Both people's locks cover the links between them."""

from typing import Literal

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import limits
from accounts.inbox.items import post, withdraw
from accounts.inbox.pages import tell_pages
from accounts.locks import lock_person
from accounts.models import User
from friends import access
from friends.models import FriendLink, Privacy
from lobbies import access as lobby_access
from lobbies.models import Lobby
from pwuca_core.refusals import Refusal

MAX_FRIENDS = 500
"""With the requests that a person has sent."""

State = Literal["friend", "asked", "asking"]


@transaction.atomic
def ask(user: User, other: User) -> State:
    """Ask, or accept if they have asked. Doing it again changes nothing."""
    other = access.lock_pair(user, other)
    access.check_may_approach(user, other)
    askers = set(FriendLink.objects.between(user, other).values_list("user", flat=True))
    is_answer = other.pk in askers
    if user.pk not in askers:
        if user.friend_links.count() >= MAX_FRIENDS:
            message = _("You can have at most %(count)s friends and requests.")
            raise Refusal("too_many_friends", message % {"count": MAX_FRIENDS}, 409)
        if is_answer:
            withdraw(_inbox_key(other), [user.pk])
            message = gettext_noop("%(name)s is now your friend")
        else:
            limits.spend("friend", user)
            message = gettext_noop("%(name)s would like to be your friend")
        user.friend_links.create(other=other)
        post(other, "friend", message, link=reverse("friends"), key=_inbox_key(user), sender=user)
        redraw(user.pk, other.pk)
    return "friend" if is_answer else "asked"


@transaction.atomic
def part(user: User, other: User) -> None:
    """End a friendship, decline a request or take one back. Nobody is notified."""
    lock_person(user, other)
    FriendLink.objects.between(user, other).delete()
    withdraw(_inbox_key(user), [other.pk])
    withdraw(_inbox_key(other), [user.pk])
    redraw(user.pk, other.pk)


@transaction.atomic
def invite(user: User, friend: User, lobby: Lobby) -> None:
    friend = access.lock_pair(user, friend)
    lobby_access.check_member(lobby, user)
    access.check_may_approach(user, friend)
    if not access.are_friends(user, friend):
        raise Refusal("not_friends", _("You can invite only friends. Send others the link."), 403)
    if lobby_access.membership(lobby, friend):
        message = _("%(name)s is already in the lobby.")
        raise Refusal("already_member", message % {"name": friend.name}, 409)
    lobby_access.check_may_join(lobby, None)
    limits.spend("invitation", user)
    try:
        lobby_access.check_not_shut_out(lobby, friend)
    except Refusal:
        return  # Whom the host has blocked is no business of the other members.
    post(
        friend,
        "invitation",
        gettext_noop("%(name)s invites you to play %(game)s"),
        {"game": lobby.kind.title},
        link=lobby.get_absolute_url(),
        key=f"invitation:{lobby.pk}",
        sender=user,
        is_urgent=True,
    )


@transaction.atomic
def set_privacy(user: User, **choices: object) -> Privacy:
    lock_person(user)
    return Privacy.objects.update_or_create(user=user, defaults=choices)[0]


def redraw(*user_ids: int | None) -> None:
    """Have these people's open pages read their friends and challenges again."""
    for user_id in filter(None, user_ids):
        tell_pages(user_id, {"type": "friends"})


def _inbox_key(sender: User) -> str:
    return f"friend:{sender.pk}"
