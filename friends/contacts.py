"""A person's friends, requests and recent opponents, each in a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from accounts import classrooms
from accounts.inbox.pages import online
from accounts.models import User
from friends import access
from friends.friendships import State
from friends.models import FriendLink, Privacy
from games.archive import totals
from games.models import PRESENCE, Game, Seat
from games.rules.contract import Json

MAX_REQUESTS_SHOWN = 100
MAX_RECENT_OPPONENTS = 10


@dataclass
class Contact:
    user: User
    state: State | None
    is_online: bool = False
    is_playing: bool = False
    record: Json | None = None


def friends_of(user: User) -> list[User]:
    links = FriendLink.objects.filter(user=user).mutual().select_related("other")
    return [link.other for link in links if _is_approachable(user, link.other)]


def contacts_of(user: User) -> list[Contact]:
    """Those who are online come first. Only friends are ever shown as online."""
    mine = FriendLink.objects.filter(user=user).with_answer().select_related("other")
    theirs = FriendLink.objects.filter(other=user).exclude(user__in=mine.values("other"))
    theirs = theirs.exclude(user__in=user.blocks.values("blocked")).select_related("user")
    found = [Contact(link.other, "friend" if link.is_mutual else "asked") for link in mine]  # type: ignore[attr-defined]
    found += [
        Contact(link.user, "asking")
        for link in theirs.order_by("-pk")[:MAX_REQUESTS_SHOWN]
        if access.is_available(link.user)
    ]
    found = [each for each in found if classrooms.may_meet(user, each.user)]
    _mark_online([each for each in found if each.state == "friend"])
    return sorted(found, key=lambda each: (not each.is_online, each.user.name.casefold()))


def with_records(user: User) -> tuple[list[Contact], list[Contact]]:
    """The contacts, and the latest opponents who are not among them."""
    contacts = contacts_of(user)
    met, listed = totals.rivalries_of(user), [each.user.pk for each in contacts]
    others = met.exclude(rival__in=listed).exclude(rival__in=user.blocks.values("blocked"))
    latest = list(others.order_by("-latest")[:MAX_RECENT_OPPONENTS])
    records = {row["rival"]: row for row in (*met.filter(rival__in=listed), *latest)}
    people = User.objects.in_bulk([row["rival"] for row in latest])
    recent = [Contact(people[row["rival"]], None) for row in latest if row["rival"] in people]
    for each in (*contacts, *recent):
        each.record = records.get(each.user.pk)
    return contacts, [each for each in recent if _is_approachable(user, each.user)]


def towards(user: User, others: Iterable[User]) -> list[Contact]:
    """How `user` stands with each of these, leaving out any whom they cannot approach."""
    others = [each for each in others if each != user and _is_approachable(user, each)]
    blocked = set(user.blocks.values_list("blocked", flat=True))
    asked = set(user.friend_links.filter(other__in=others).values_list("other", flat=True))
    asking = set(user.friend_links_in.filter(user__in=others).values_list("user", flat=True))
    states: dict[int, State] = dict.fromkeys(asking, "asking")
    for pk in asked:
        states[pk] = "friend" if pk in asking else "asked"
    return [Contact(each, states.get(each.pk)) for each in others if each.pk not in blocked]


def _is_approachable(user: User, other: User) -> bool:
    return access.is_available(other) and classrooms.may_meet(user, other)


def _mark_online(friends: list[Contact]) -> None:
    here = online(each.user.pk for each in friends if access.is_available(each.user))
    hidden = Privacy.objects.filter(user__in=here, shows_online=False)
    here -= set(hidden.values_list("user", flat=True))
    seats = Seat.objects.filter(
        user__in=here, game__status=Game.Status.PLAYING, seen_at__gt=timezone.now() - PRESENCE
    )
    playing = set(seats.values_list("user", flat=True))
    for each in friends:
        each.is_online, each.is_playing = each.user.pk in here, each.user.pk in playing
