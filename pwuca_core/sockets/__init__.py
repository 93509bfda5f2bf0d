"""How a push reaches open sockets, and the limits on each."""
