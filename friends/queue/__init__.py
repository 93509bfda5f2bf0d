"""Quick play: waiting for strangers, and starting a game among them."""
