"""At a large table, moves that come together are pushed together.

Forty answers to forty players would be 1,600 snapshots, each made for its own viewer.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from games.tables.positions import Position
from pwuca_core.sockets.hub import hub

LARGE_FROM_SEATS = 21
"""More than any table had in the first release, whose programs may count on a push a move."""
SECONDS = 0.2

Show = Callable[[list[Any], Position], Awaitable[None]]

_gathered: dict[str, tuple[set[Any], list[Position]]] = {}


async def push(sockets: list[Any], position: Position, show: Show) -> None:
    if len(position.holders) < LARGE_FROM_SEATS:
        await show(sockets, position)
        return
    game_id = position.public["id"]
    if game_id not in _gathered:
        _gathered[game_id] = set(), []
        hub.spawn(_show_later(game_id, show))
    waiting, positions = _gathered[game_id]
    waiting.update(sockets)
    positions.append(position)


async def _show_later(game_id: str, show: Show) -> None:
    try:
        await asyncio.sleep(SECONDS)
    finally:
        sockets, positions = _gathered.pop(game_id)
    latest = max(positions, key=lambda each: each.stamp)
    moves = {each.stamp[0]: each.last_move for each in positions if each.last_move}
    earlier = [moves[number] for number in sorted(moves) if number < latest.stamp[0]]
    await show(list(sockets), replace(latest, earlier_moves=earlier))
