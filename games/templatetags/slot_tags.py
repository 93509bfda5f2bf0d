"""See `games.views.slots`."""

from django import template
from django.template import Context, RequestContext
from django.utils.safestring import SafeString

from games.models import Game
from games.views import slots

register = template.Library()


@register.simple_tag(takes_context=True)
def find_fillings(context: RequestContext, game: Game, is_replay: bool) -> list[slots.Filling]:
    """Store the result as `fillings`. A page that does not has empty slots."""
    return slots.fillings(context.request, game, is_replay)


@register.simple_tag(takes_context=True)
def slot(context: Context, name: slots.Slot, default: str = "") -> str:
    """Render each app's template for this slot, or else the template `default`."""
    return _render(context, name, context.get("fillings") or [], default)


@register.simple_tag(takes_context=True)
def page_slot(context: RequestContext, name: slots.Slot, subject: object = None) -> str:
    """Find and render what fills a slot away from the table."""
    return _render(context, name, slots.page_fillings(context.request, name, subject))


def _render(
    context: Context, name: slots.Slot, fillings: list[slots.Filling], default: str = ""
) -> str:
    parts = [(one.templates[name], one.context) for one in fillings if name in one.templates]
    if default and not parts:
        parts = [(default, {})]
    html = SafeString()
    for path, added in parts:
        with context.push(added):
            html += template.Engine.get_default().get_template(path).render(context)
    return html


@register.filter
def arrange_next_game(fillings: list[slots.Filling]) -> bool:
    return any(filling.arranges_next_game for filling in fillings)
