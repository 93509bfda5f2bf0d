"""The first baseline: Daphne sends a snapshot to the four sockets of a room, and nothing more."""

import json
from collections import defaultdict
from typing import Any

# About the size of a PWUCA snapshot.
VIEW = {f"field{number}": "some of the state" for number in range(28)}
_rooms: dict[str, list[Any]] = defaultdict(list)


async def application(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    room = _rooms[scope["path"]]
    room.append(send)
    await send({"type": "websocket.send", "text": '{"type": "snapshot", "version": 0}'})
    while (message := await receive())["type"] == "websocket.receive":
        if "action" in (move := json.loads(message["text"])):
            text = json.dumps({"type": "snapshot", "version": move["version"] + 1, "view": VIEW})
            for each in room:
                await each({"type": "websocket.send", "text": text})
    room.remove(send)
