"""Players' faces. A face is a code that names parts of site/faces.svg.

A person's has a digit for each of `PARTS`. The others are `bot1` to `bot5`, and `nobody`.
"""

import hashlib
from functools import lru_cache

PARTS = ("colour", "ears", "eyes", "mouth")
CHOICES = "01234567"
NOBODY = "nobody"


@lru_cache(maxsize=10_000)  # Every move asks for each seat's.
def given_face(key: int | str) -> str:
    """The face of someone who has chosen none. The same key always gives the same."""
    digest = hashlib.sha256(str(key).encode()).digest()
    return "".join(CHOICES[byte % len(CHOICES)] for byte in digest[: len(PARTS)])


def bot_face(level: int) -> str:
    return f"bot{level}"


def shapes_of(face: str) -> list[str]:
    """The ids to draw, from back to front. site/faces.js does the same."""
    if not face.isdecimal():
        return [face]
    return [f"ears{face[1]}", "head", f"eyes{face[2]}", f"mouth{face[3]}"]
