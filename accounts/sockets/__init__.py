"""What all sockets share: who is connected, and how a push reaches them."""
