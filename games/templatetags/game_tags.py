from django import template
from django.template import Context, TemplateDoesNotExist
from django.template.loader import get_template
from django.templatetags.static import static

from games.kinds import KINDS
from games.kinds.base import Kind

register = template.Library()


@register.simple_tag(takes_context=True)
def game_part(context: Context, kind: Kind, name: str) -> str:
    """Render games/SLUG/NAME.html, if the game has one."""
    try:
        part = get_template(f"games/{kind.slug}/{name}.html")
    except TemplateDoesNotExist:
        return ""
    with context.push(kind=kind):
        return str(part.template.render(context))  # type: ignore[attr-defined]


@register.simple_tag
def game_static(kind: Kind, name: str) -> str:
    return static(f"games/{kind.slug}/{name}")


@register.simple_tag
def all_kinds() -> list[Kind]:
    return list(KINDS.values())
