"""What a lobby adds to the pages of its games."""

from django.http import HttpRequest

from accounts.access import visitor
from games.models import Game
from games.views.slots import Filling, Slot
from lobbies import access
from lobbies.views.pages import lobby_context


def fill(request: HttpRequest, game: Game, is_replay: bool) -> Filling | None:
    """Only for the lobby's members: a game's link never gives the code away."""
    lobby = access.lobbies().open().filter(played__game=game).first()
    if not lobby or not access.membership(lobby, visitor(request)):
        return None
    templates: dict[Slot, str] = (
        {"side": "lobbies/way_back.html"}
        if is_replay
        else {"moves": "lobbies/panel.html", "watching": "lobbies/first_in_line.html"}
    )
    if lobby.game_in_progress in (None, game):
        templates["actions"] = "lobbies/next_game.html"
    else:
        templates["banner"] = "lobbies/call.html"
    return Filling(templates, lobby_context(request, lobby), arranges_next_game=True)
