"""Computer players and game review. Nothing here imports Django."""
