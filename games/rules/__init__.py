"""The rules of each game, as pure functions over immutable state. Nothing here imports Django."""
