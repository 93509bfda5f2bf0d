"""Codes that people read aloud and type."""

import secrets

# No vowels, so that a code spells nothing; and nothing that reads as something else.
_ALPHABET = "BCDFGHJKMNPQRSTVWXZ2346789"


def random_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _place in range(length))


def typed_code(typed: str) -> str:
    """A code, however it was spaced, dashed or capitalised."""
    return "".join(filter(str.isalnum, typed)).upper()
