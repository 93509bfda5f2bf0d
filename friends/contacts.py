"""A person's friends, requests and recent opponents, each in a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from accounts import classrooms
from accounts.inbox.pages import online
from accounts.models import LISTED_FIELDS, User
from friends import access
from friends.friendships import State
from friends.models import Privacy
from games.archive import totals
from games.models import Game, Seat
from games.rules.contract import Json
from pwuca_core import presence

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
    friends = User.objects.filter(friend_links__other=user, friend_links_in__user=user)
    return _approachable(user, friends.only(*LISTED_FIELDS))


def friends_among(contacts: Iterable[Contact]) -> list[User]:
    """`friends_of`, for a page that has read the contacts already."""
    friends = (each.user for each in contacts if each.state == "friend")
    return list(filter(access.is_available, friends))


def contacts_of(user: User) -> list[Contact]:
    """Those who are online come first. Only friends are ever shown as online."""
    people = User.objects.only(*LISTED_FIELDS)
    asked = people.filter(friend_links_in__user=user).annotate(
        is_mutual=Exists(user.friend_links_in.filter(user=OuterRef("pk")))
    )
    asking = people.filter(friend_links__other=user).order_by("-friend_links__pk")
    asking = asking.exclude(pk__in=user.friend_links.values("other"))
    asking = asking.exclude(pk__in=user.blocks.values("blocked"))
    found = [
        Contact(each, "friend" if vars(each)["is_mutual"] else "asked")
        for each in classrooms.met_among(user, list(asked))
    ]
    found += [Contact(each, "asking") for each in _approachable(user, asking[:MAX_REQUESTS_SHOWN])]
    _mark_online([each for each in found if each.state == "friend"])
    return sorted(found, key=lambda each: (not each.is_online, each.user.name.casefold()))


def with_records(user: User) -> tuple[list[Contact], list[Contact]]:
    """The contacts, and the latest opponents who are not among them."""
    contacts = contacts_of(user)
    met, listed = totals.rivalries_of(user), [each.user.pk for each in contacts]
    others = met.exclude(rival__in=listed).exclude(rival__in=user.blocks.values("blocked"))
    latest = list(others.order_by("-latest")[:MAX_RECENT_OPPONENTS])
    records = {row["rival"]: row for row in (*met.filter(rival__in=listed), *latest)}
    people = User.objects.filter(pk__in=[row["rival"] for row in latest])
    recent = [Contact(each, None, record=records[each.pk]) for each in _approachable(user, people)]
    for each in contacts:
        each.record = records.get(each.user.pk)
    return contacts, sorted(recent, key=lambda each: records[each.user.pk]["latest"], reverse=True)


def towards(user: User, others: Iterable[User]) -> list[Contact]:
    """How `user` stands with each of these, leaving out any whom they cannot approach."""
    others = _approachable(user, (each for each in others if each != user))
    blocked = set(user.blocks.values_list("blocked", flat=True))
    asked = set(user.friend_links.filter(other__in=others).values_list("other", flat=True))
    asking = set(user.friend_links_in.filter(user__in=others).values_list("user", flat=True))
    states: dict[int, State] = dict.fromkeys(asking, "asking")
    for pk in asked:
        states[pk] = "friend" if pk in asking else "asked"
    return [Contact(each, states.get(each.pk)) for each in others if each.pk not in blocked]


def _approachable(user: User, others: Iterable[User]) -> list[User]:
    return classrooms.met_among(user, list(filter(access.is_available, others)))


def _mark_online(friends: list[Contact]) -> None:
    here = online(each.user.pk for each in friends if access.is_available(each.user))
    if not here:
        return
    hidden = Privacy.objects.filter(user__in=here, shows_online=False)
    here -= set(hidden.values_list("user", flat=True))
    seats = Seat.objects.filter(user__in=here, game__in=Game.objects.playing())
    playing = {seat.user_id for seat in presence.looked_up(seats) if seat.is_present}
    for each in friends:
        each.is_online, each.is_playing = each.user.pk in here, each.user.pk in playing
