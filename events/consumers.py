"""An event's socket. It says when to fetch the page's parts again, and where one's table is."""

from typing import Any, Self

from accounts.sockets.base import LiveSocket
from events import access
from events.changes import group_of
from events.models import Event
from games.models import Game, Seat
from pwuca_core.sockets.threads import in_thread


class EventSocket(LiveSocket):
    """With `at_table` in its query, it speaks only when the player's game is another."""

    event_id = 0
    sent: object = None

    def admit(self) -> str:
        self.event_id = access.find_event(self.route["code"], self.user, self.address).pk
        return group_of(self.event_id)

    async def send_state(self) -> None:
        await self._tell([self])

    @classmethod
    async def deliver(cls, sockets: list[Self], body: Any) -> None:
        await cls._tell(sockets)

    @classmethod
    async def on_heartbeat(cls, groups: dict[str, list[Self]]) -> None:
        await cls._tell([socket for sockets in groups.values() for socket in sockets])

    @classmethod
    async def _tell(cls, sockets: list[Self]) -> None:
        events = {socket.event_id for socket in sockets}
        users = {socket.user.pk for socket in sockets if socket.user}
        revisions, games = await in_thread(_look, events, users)
        for socket in sockets:
            game_id = games.get((socket.event_id, socket.user.pk if socket.user else None))
            mark = game_id, "at_table" in socket.query or revisions.get(socket.event_id)
            if socket.sent != mark:
                socket.sent = mark
                await socket.push_json({"type": "changed", "game_id": game_id})


def _look(
    event_ids: set[int], user_ids: set[int]
) -> tuple[dict[int, int], dict[tuple[int, int | None], str]]:
    """Each event's revision, and each player's game in a Swiss. Two queries, for any number."""
    revisions = Event.objects.filter(pk__in=event_ids).values_list("pk", "revision")
    seats = Seat.objects.filter(
        user__in=user_ids,
        game__status=Game.Status.PLAYING,
        game__event_table__event__in=event_ids,
        game__event_table__event__format=Event.Format.SWISS,
    )
    rows = seats.values_list("game__event_table__event", "user", "game")
    return dict(revisions), {(event, user): game for event, user, game in rows}
