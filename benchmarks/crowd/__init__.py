"""Signed-in players on real sockets, for the speed benchmark and the drill."""
