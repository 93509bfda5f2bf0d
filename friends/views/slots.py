"""What this app adds to the pages of lower ones. See `games.views.slots`."""

from django.http import HttpRequest
from django.utils import timezone

from accounts.access import visitor
from accounts.models import User
from friends import challenges, contacts, today
from friends.models import FriendLink
from games.kinds import KINDS, kinds_for_two
from games.kinds.base import Kind
from games.models import Game
from games.views.slots import Filling
from lobbies.models import Lobby, Member


def table(request: HttpRequest, game: Game, is_replay: bool) -> Filling | None:
    """For a player, once the game is over: the others at the table, or how friends did today."""
    user = visitor(request)
    if user is None or game.is_against_computer or (is_replay and game.is_playing):
        return None
    if game.mode == Game.Mode.SOLO and not is_replay:
        has_friends = FriendLink.objects.filter(user=user).mutual().exists()
        return Filling({"side": "friends/today_at_table.html"}, {}) if has_friends else None
    players = [seat.user for seat in game.seats.select_related("user") if seat.user]
    if game.mode != Game.Mode.ONLINE or user not in players:
        return None
    met = [each for each in contacts.towards(user, players) if each.state in (None, "asking")]
    return Filling({"side": "friends/after_game.html"}, {"met": met}) if met else None


def front(request: HttpRequest, _subject: None) -> Filling | None:
    if (user := visitor(request)) is None:
        return None
    listed = contacts.contacts_of(user)
    friends = contacts.friends_among(listed)
    dailies = today.among_friends(user, KINDS.values(), timezone.localdate(), friends)
    context = {
        "challenges": challenges.waiting_for(user),
        "asking": [each for each in listed if each.state == "asking"][:3],
        "online": [each for each in listed if each.is_online][:5],
        # One more than the page lists, so that it knows to offer the rest.
        "dailies": [each.shortened(6, user) for each in dailies],
    }
    return Filling({"front": "friends/front.html"}, context)


def ways(request: HttpRequest, kind: Kind) -> Filling | None:
    is_for_two = kind in kinds_for_two()
    return Filling({"ways": "friends/way.html"}, {}) if is_for_two else None


def profile(request: HttpRequest, player: User) -> Filling | None:
    user = visitor(request)
    found = contacts.towards(user, [player]) if user else [contacts.Contact(player, None)]
    return Filling({"profile": "friends/profile.html"}, {"contact": found[0]}) if found else None


def lobby(request: HttpRequest, lobby: Lobby) -> Filling | None:
    user = visitor(request)
    if user is None or lobby.is_among_equals:
        return None
    inside = set(lobby.members.active().values_list("user", flat=True))
    friends = [each for each in contacts.contacts_of(user) if each.state == "friend"]
    outside = [each for each in friends if each.user.pk not in inside]
    return Filling({"lobby": "friends/invite.html"}, {"friends": outside}) if outside else None


def member(request: HttpRequest, member: Member) -> Filling | None:
    """It is asked for each of a lobby's members, so the request keeps the one query's answer."""
    user = visitor(request)
    if user is None or member.user_id == user.pk:
        return None
    if "asked_as_friends" not in vars(request):
        vars(request)["asked_as_friends"] = set(user.friend_links.values_list("other", flat=True))
    is_asked = member.user_id in vars(request)["asked_as_friends"]
    return None if is_asked else Filling({"member": "friends/member.html"}, {})
