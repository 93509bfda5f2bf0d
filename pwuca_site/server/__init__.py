"""Daphne as `pwuca serve` runs it."""
