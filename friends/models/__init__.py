"""One module for each feature. Import each model here, so that Django finds it."""

from friends.models.challenges import Challenge
from friends.models.friendships import FriendLink, Privacy
from friends.models.queue import Place

__all__ = ["Challenge", "FriendLink", "Place", "Privacy"]
