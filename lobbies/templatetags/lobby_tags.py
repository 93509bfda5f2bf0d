from django import template
from django.template import RequestContext

from accounts.access import visitor
from games.models import Game
from games.rules.contract import Json
from lobbies import access
from lobbies.views.pages import lobby_context

register = template.Library()


@register.simple_tag(takes_context=True)
def lobby_of(context: RequestContext, game: Game) -> Json | None:
    """The game's lobby, but only for its members: a game's link never gives the code away."""
    lobby = access.lobbies().open().filter(played__game=game).first()
    if lobby and access.membership(lobby, visitor(context.request)):
        has_moved_on = lobby.game_in_progress not in (None, game)
        return lobby_context(context.request, lobby) | {"has_moved_on": has_moved_on}
    return None
