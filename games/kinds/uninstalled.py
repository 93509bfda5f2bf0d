"""What stands in for a game that is no longer installed."""

from typing import Any, ClassVar, NoReturn

from django.utils.translation import gettext as _

from games.kinds.base import Kind
from pwuca_core.refusals import Refusal


def refuse(*_args: object, **_kwargs: object) -> NoReturn:
    message = _("This game is no longer playable here. It is kept, in case it is installed again.")
    raise Refusal("game_uninstalled", message, 410)


class _NoRules:
    """Enough for a lobby to list its people until it switches games."""

    min_seats, max_seats, teams, takes_latecomers = 0, 100, 0, False
    options_model = property(refuse)


class Uninstalled(Kind):
    """It has a title, and refuses whatever needs its rules."""

    is_installed = False
    versions: ClassVar[Any] = [_NoRules()]
    rules_of = check_viewer = refuse

    def __init__(self, slug: str) -> None:
        title = _("%(game)s (no longer playable)") % {"game": slug.capitalize()}
        vars(self).update(slug=slug, title=title, blurb="")
