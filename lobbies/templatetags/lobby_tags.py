from django import template
from django.template import Context

from games.models import Game
from lobbies import equals
from lobbies.models import Lobby, Member

register = template.Library()
register.simple_tag(equals.rematch_for)


@register.simple_tag(takes_context=True)
def needs_calls(context: Context) -> bool:
    """Whether the reader is in an open lobby that this page does not already follow."""
    user, game = context.get("user"), context.get("game")
    if not (user and user.is_authenticated) or user.is_locked_out or context.get("is_screen"):
        return False
    lobbies = Lobby.objects.open().filter(members__user=user, members__status=Member.Status.IN)
    if followed := context.get("followed_lobby"):
        lobbies = lobbies.exclude(pk=followed.pk)
    elif isinstance(game, Game):
        lobbies = lobbies.exclude(played__game=game)
    return lobbies.exists()
