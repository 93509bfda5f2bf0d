"""What changes a game: starting it, moves, clocks, absence and sockets."""
