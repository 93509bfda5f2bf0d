"""What this app holds of a person: see `accounts.personal_data`."""

from typing import Any

from django.db.models import Q

from accounts.inbox import items as inbox
from accounts.models import Block, User
from friends import challenges, contacts, friendships
from friends.models import Challenge, FriendLink, Privacy


def on_block(blocker: User, blocked: User) -> None:
    """Named in `PWUCA_BLOCK_LISTENERS`."""
    friendships.part(blocker, blocked)
    challenges.end_between(blocker, blocked)
    inbox.remove(blocker.notices.filter(sender=blocked, kind="invitation"))
    inbox.remove(blocked.notices.filter(sender=blocker, kind="invitation"))


def merge(guest: User, user: User) -> None:
    FriendLink.objects.between(guest, user).delete()
    guest.friend_links.exclude(other__in=user.friend_links.values("other")).update(user=user)
    guest.friend_links_in.exclude(user__in=user.friend_links_in.values("user")).update(other=user)
    FriendLink.objects.filter(Q(user=guest) | Q(other=guest)).delete()
    # The guest's blocks are about to become the account's.
    blocked = Block.objects.filter(blocker__in=[guest, user]).values("blocked")
    blockers = Block.objects.filter(blocked__in=[guest, user]).values("blocker")
    ended = user.friend_links.filter(Q(other__in=blocked) | Q(other__in=blockers))
    mutual = list(ended.filter(other__friend_links__other=user).values_list("other", flat=True))
    user.friend_links.filter(Q(other__in=blocked) | Q(other__in=mutual)).delete()
    user.friend_links_in.filter(Q(user__in=blockers) | Q(user__in=mutual)).delete()

    Challenge.objects.of(guest).of(user).delete()
    guest.challenges_made.update(challenger=user)
    guest.challenges_received.update(opponent=user)
    if not Privacy.objects.filter(user=user).exists():
        Privacy.objects.filter(user=guest).update(user=user)


def renamed(user: User) -> None:
    """No name is kept here."""


def export(user: User) -> dict[str, Any]:
    privacy = Privacy.of(user)
    own = Challenge.objects.of(user).select_related("challenger", "opponent").order_by("created_at")
    return {
        "friends": [
            {"name": each.user.name, "state": each.state} for each in contacts.contacts_of(user)
        ],
        "privacy": {"challengers": privacy.challengers, "shows_online": privacy.shows_online},
        "challenges": [
            {
                "by": each.challenger.name,
                "to": each.opponent.name if each.opponent else None,
                "game": each.kind_slug,
                # Another's options can hold the key of their word list.
                "options": each.options if each.challenger == user else None,
                "setup": each.lobby_setup,
                "status": each.status,
                "created_at": each.created_at,
            }
            for each in own
        ],
    }


def forget(user: User) -> None:
    """Every row goes with the user's own."""
