"""The Free Dictionary API: asking it, reading it, caching it, and sparing it."""
