"""The registry of games. It is filled when the apps are ready, so a kind may import a service."""

from importlib import import_module

from django.contrib.staticfiles import finders
from django.utils.module_loading import module_has_submodule
from django.utils.translation import gettext as _

from games.kinds.base import Kind
from games.kinds.uninstalled import Uninstalled
from pwuca_core import game_packages
from pwuca_core.refusals import Refusal

_SLUGS = [
    "pwuca",
    "codewords",
    "fiveletters",
    "wheel",
    "crossword",
]

KINDS: dict[str, Kind] = {}


def register_all() -> None:
    KINDS.clear()
    for slug in _SLUGS:
        module = import_module(f"{__name__}.{slug}")
        if module_has_submodule(module, "models"):
            import_module(f"{module.__name__}.models")
        KINDS[slug] = module.kind
    for slug, package in game_packages.installed().items():
        with game_packages.loading(package):
            KINDS[slug] = _packaged_kind(slug, package)


def _packaged_kind(slug: str, package: str) -> Kind:
    if slug in KINDS:
        raise ValueError(f"the name {slug} is taken")
    kind = import_module(f"{package}.kind").kind
    if not (isinstance(kind, Kind) and kind.slug == slug and kind.title and kind.versions):
        raise ValueError(f"its kind must be a Kind with rules, a title and the slug {slug}")
    for name in (f"games/{slug}/board.js", f"games/{slug}/board.css"):
        if not finders.find(name):
            raise FileNotFoundError(f"static/{name}")
    if kind.urls:
        import_module(kind.urls)
    return kind


def find_kind(slug: str) -> Kind:
    """For a slug that a visitor names."""
    if slug not in KINDS:
        message = _("There is no such game. Choose from: %(games)s.")
        raise Refusal("unknown_game", message % {"games": ", ".join(KINDS)}, 404)
    return KINDS[slug]


def kinds_for_two() -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.rules.min_seats <= 2 <= kind.rules.max_seats]


def stored_kind(slug: str) -> Kind:
    """For a slug in the database, whose game may have been uninstalled since."""
    return KINDS.get(slug) or Uninstalled(slug)
