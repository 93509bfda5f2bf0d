"""Runs computer players and reviews. The thinking itself is in `games.bots`."""
