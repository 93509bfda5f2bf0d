"""One module for each feature. Import each model here, so that Django finds it."""

from friends.models.queue import Place

__all__ = ["Place"]
