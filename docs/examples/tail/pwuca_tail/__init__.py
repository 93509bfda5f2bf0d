"""Tail, a game for PWUCA. Bots load this module too, so it imports nothing of Django."""
