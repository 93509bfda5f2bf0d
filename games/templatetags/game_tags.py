import json
from functools import cache

from django import template
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.template import Context, RequestContext, TemplateDoesNotExist
from django.template.loader import get_template
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import json_script
from django.views.i18n import JSONCatalog

from accounts.access import visitor
from games.kinds import KINDS, stored_kind
from games.kinds.base import Kind
from pwuca_core import game_packages
from pwuca_core.addresses import public_url

register = template.Library()

_SITE_PICTURE = "site/picture.jpg"


@register.simple_tag(takes_context=True)
def game_part(context: Context, kind: Kind, name: str) -> str:
    """Render games/SLUG/NAME.html, if the game has one."""
    try:
        part = get_template(f"games/{kind.slug}/{name}.html")
    except TemplateDoesNotExist:
        return ""
    with context.push(kind=kind):
        return str(part.template.render(context))  # type: ignore[attr-defined]


@register.inclusion_tag("games/daily_card.html", takes_context=True)
def daily_card(context: RequestContext, kind: Kind) -> dict[str, object]:
    return {"kind": kind, "daily": kind.daily(visitor(context.request), timezone.localdate())}


@register.simple_tag
def game_static(kind: Kind, name: str) -> str:
    return static(f"games/{kind.slug}/{name}")


@register.simple_tag
def game_messages(request: HttpRequest, kind: Kind) -> str:
    """The translations of a packaged game's scripts, for site/i18n.js."""
    if not (package := game_packages.installed().get(kind.slug)):
        return ""
    answer = JSONCatalog(packages=[package]).get(request)
    return json_script(json.loads(answer.content)["catalog"], "game-messages")


@register.simple_tag
def picture_url(request: HttpRequest, kind: Kind | str) -> str:
    """What a shared link shows: the game's picture, or else the site's."""
    name = _picture_of(kind.slug) if isinstance(kind, Kind) else _SITE_PICTURE
    return public_url(request, static(name))


@cache
def _picture_of(slug: str) -> str:
    name = f"games/{slug}/picture.jpg"
    return name if finders.find(name) else _SITE_PICTURE


@register.simple_tag
def all_kinds() -> list[Kind]:
    return list(KINDS.values())


@register.filter
def kind_title(slug: str) -> str:
    return str(stored_kind(slug).title)
