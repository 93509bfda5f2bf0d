"""Past games: history, replays, profiles and ratings."""
