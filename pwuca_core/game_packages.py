"""The games that are installed as packages. See docs/adding-a-game.md."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

from django.core.exceptions import ImproperlyConfigured

PREFIX = "pwuca_"
"""A game's package is PREFIX + its slug, which tells its migrations from a newer release's."""
_RESERVED = ("core", "site")


@cache
def installed() -> dict[str, str]:
    """Each game's package, by slug."""
    found: dict[str, str] = {}
    for slug, package in sorted((e.name, e.value) for e in entry_points(group="pwuca.games")):
        with loading(package):
            if slug in (*found, *_RESERVED):
                raise ValueError(f"the name {slug} is taken")
            if not re.fullmatch("[a-z][a-z0-9_]{0,19}", slug) or package != PREFIX + slug:
                raise ValueError(
                    f'its entry point must read SLUG = "{PREFIX}SLUG", '
                    "with a slug of up to 20 small letters, digits and underscores"
                )
            import_module(package)
        found[slug] = package
    return found


@contextmanager
def loading(package: str) -> Iterator[None]:
    """Turns any failure into one line that names the package."""
    try:
        yield
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise ImproperlyConfigured(
            f"Cannot load the game in {package} ({cause}). Mend it or uninstall it."
        ) from error


def is_uninstalled(app_label: str) -> bool:
    slug = app_label.removeprefix(PREFIX)
    return slug != app_label and slug not in (*installed(), *_RESERVED)
