"""The game socket."""

from collections.abc import Mapping
from typing import Any, Self

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.sockets.base import LiveSocket
from games.models import Seat
from games.play import attendance, gathering
from games.play.playing import Submission, play, read_submission
from games.tables import access
from games.tables.positions import Position
from games.tables.table import Table, group_of
from pwuca_core import presence
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.departures import Departures
from pwuca_core.sockets.hub import hub
from pwuca_core.sockets.threads import in_thread

_departures = Departures(Seat.objects.all())


class GameSocket(LiveSocket):
    """Takes `key` (a watch key), `seat`, `spectate` and `presence` in its query."""

    shown = (-1, -1)
    """The version and revision last sent."""
    my_seats: tuple[int, ...] = ()
    present: list[int] | None = None
    attending: Mapping[int, str] = {}
    """The presence key of each seat at which it has arrived, by the seat's id."""
    _table: Table | None = None
    """As the last move that came through this process left it. The next one starts from it."""
    _held: list[Position] | None = None
    """What was pushed while an action of this socket is under way."""

    @property
    def game_id(self) -> str:
        return self.route["game_id"]

    @property
    def player_id(self) -> int | None:
        return self.user.pk if self.user and "spectate" not in self.query else None

    def admit(self) -> str:
        access.watchable(self.game_id, self.user, self.query.get("key", ""))
        return group_of(self.game_id)

    async def send_state(self) -> None:
        table = await in_thread(self._arrive)
        await self._show([self], table.position())
        await self._tell_presence([seat.number for seat in table.seats if seat.is_present])

    async def depart(self) -> None:
        await _departures.note(self.attending)

    async def _tell_presence(self, seats: list[int]) -> None:
        if "presence" in self.query and self.present != seats:
            self.present = seats
            await self.push_json({"type": "presence", "seats": seats})

    def _arrive(self) -> Table:
        table = Table.load(self.game_id)
        own, now = [table.seats[each] for each in table.seats_of(self.player_id)], timezone.now()
        if own:
            table.game.seats.filter(user=self.player_id).update(seen_at=now)
        for seat in own:
            seat.seen_at = now
        self.attending = {seat.pk: seat.presence_key for seat in own}
        presence.stamp(self.attending.values())
        presence.looked_up(table.seats)
        return table

    async def handle(self, message: dict[str, Any]) -> None:
        if "spectate" in self.query:
            raise Refusal(
                "not_seated", _("You are watching this game, and cannot play in it."), 403
            )
        submission = read_submission(message)
        # A board takes no input until its ack, so it must not show the next position before that.
        held: list[Position] = []
        self._held = held
        try:
            table = await in_thread(self._play, submission)
            version = table.game.version
            await self.push_json({"type": "ack", "key": submission.key, "version": version})
        finally:
            self._held = None
            for each in held:
                await self._show([self], each)
        if self.shown < table.stamp:
            await self.deliver([self], table.position())
        for socket in hub.groups.get(self.group, ()):
            if isinstance(socket, GameSocket):
                socket._table = table

    def _play(self, submission: Submission) -> Table:
        known = self._table if self._table and self._table.stamp >= self.shown else None
        return play(self.signed_in_user(), self.game_id, submission, known)

    @classmethod
    async def deliver(cls, sockets: list[Self], body: Any) -> None:
        position = body if isinstance(body, Position) else Position(**body)
        await gathering.push(sockets, position, cls._show)

    @classmethod
    async def _show(cls, sockets: list[Self], position: Position) -> None:
        texts: dict[object, str] = {}
        for socket in sockets:
            if socket.shown >= position.stamp:
                continue
            if socket._held is not None:
                socket._held.append(position)
                continue
            socket.shown, socket.my_seats = position.stamp, position.seats_of(socket.player_id)
            seat = next((s for s in socket.my_seats if str(s) == socket.query.get("seat")), None)
            if (viewer := (socket.my_seats, seat)) not in texts:
                texts[viewer] = position.message(*viewer)
            await socket.push(texts[viewer])

    @classmethod
    async def on_heartbeat(cls, groups: dict[str, list[Self]]) -> None:
        tables = {sockets[0].game_id: sockets for sockets in groups.values()}
        shown = {game_id: min(s.shown for s in sockets) for game_id, sockets in tables.items()}
        seated = {
            (s.game_id, seat) for each in tables.values() for s in each for seat in s.my_seats
        }
        asked = [key for key, each in tables.items() if any("presence" in s.query for s in each)]
        missed, present = await in_thread(attendance.stamp_and_compare, shown, seated, asked)
        for position in missed:
            await cls.deliver(tables[position.public["id"]], position)
        for game_id, sockets in tables.items():
            for socket in sockets:
                if len(socket.my_seats) != len(socket.attending):  # A seat has changed hands.
                    await in_thread(socket._arrive)
                await socket._tell_presence(present[game_id])
