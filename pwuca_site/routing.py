"""The sockets' addresses."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from events.consumers import EventSocket
from games.play.consumers import GameSocket
from lobbies.calls import PersonSocket
from lobbies.consumers import LobbyListSocket, LobbySocket
from pwuca_site.doctor import mirror


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_apps: dict[str, Any] = {
    "ws/games/<slug:game_id>": GameSocket.as_asgi(),
    "ws/lobbies/<slug:code>": LobbySocket.as_asgi(),
    "ws/lobbies": LobbyListSocket.as_asgi(),
    "ws/events/<slug:code>": EventSocket.as_asgi(),
    "ws/me": PersonSocket.as_asgi(),
    mirror.SOCKET_PATH: mirror.socket,
}
routes: list[Any] = [path(route, app) for route, app in _apps.items()]
_unknown: Any = _refuse
sockets: Any = URLRouter([*routes, re_path("", _unknown)])
