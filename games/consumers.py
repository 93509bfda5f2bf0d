"""The game socket."""

import json
from collections import defaultdict
from typing import Any, Self

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from accounts.sockets.base import LiveSocket
from accounts.sockets.threads import in_thread
from games import access
from games.models import PRESENCE, Game, Seat
from games.playing import Submission, play, read_submission
from games.table import Position, Table, group_of


class GameSocket(LiveSocket):
    """Takes `key` (a watch key), `seat`, `spectate` and `presence` in its query."""

    shown = (-1, -1)
    """The version and revision last sent."""
    my_seats: tuple[int, ...] = ()
    present: list[int] | None = None

    @property
    def game_id(self) -> str:
        return self.route["game_id"]

    @property
    def player_id(self) -> int | None:
        return self.user.pk if self.user and "spectate" not in self.query else None

    def admit(self) -> str:
        access.watchable(self.game_id, self.user, self.query.get("key", ""))
        return group_of(self.game_id)

    async def greet(self) -> None:
        table = await in_thread(self._arrive)
        await self._show([self], table.position())
        await self._tell_presence([seat.number for seat in table.seats if seat.is_present])

    async def _tell_presence(self, seats: list[int]) -> None:
        if "presence" in self.query and self.present != seats:
            self.present = seats
            await self.push_json({"type": "presence", "seats": seats})

    def _arrive(self) -> Table:
        table = Table.load(self.game_id)
        if table.game.is_playing and table.seats_of(self.player_id):
            table.game.seats.filter(user=self.player_id).update(seen_at=timezone.now())
        return table

    async def handle(self, message: dict[str, Any]) -> None:
        if "spectate" in self.query:
            raise Refusal(
                "not_seated", _("You are watching this game, and cannot play in it."), 403
            )
        submission = read_submission(message)
        position = await in_thread(self._play, submission)
        await self.push_json({"type": "ack", "key": submission.key, "version": position.stamp[0]})
        await self._show([self], position)

    def _play(self, submission: Submission) -> Position:
        return play(self.acting_user(), self.game_id, submission).position()

    @classmethod
    async def deliver(cls, sockets: list[Self], body: Any) -> None:
        await cls._show(sockets, Position(**body))

    @classmethod
    async def _show(cls, sockets: list[Self], position: Position) -> None:
        texts: dict[object, str] = {}
        for socket in sockets:
            if socket.shown >= position.stamp:
                continue
            socket.shown, socket.my_seats = position.stamp, position.seats_of(socket.player_id)
            seat = next((s for s in socket.my_seats if str(s) == socket.query.get("seat")), None)
            if (viewer := (socket.my_seats, seat)) not in texts:
                texts[viewer] = json.dumps({"type": "snapshot", **position.snapshot(*viewer)})
            await socket.push(texts[viewer])

    @classmethod
    async def heal(cls, groups: dict[str, list[Self]]) -> None:
        tables = {sockets[0].game_id: sockets for sockets in groups.values()}
        shown = {game_id: min(s.shown for s in sockets) for game_id, sockets in tables.items()}
        seated = {
            (s.game_id, seat) for each in tables.values() for s in each for seat in s.my_seats
        }
        missed, present = await in_thread(_take_stock, shown, seated)
        for position in missed:
            await cls._show(tables[position.public["id"]], position)
        for game_id, sockets in tables.items():
            for socket in sockets:
                await socket._tell_presence(present[game_id])


def _take_stock(
    shown: dict[str, tuple[int, int]], seated: set[tuple[str, int]]
) -> tuple[list[Position], dict[str, list[int]]]:
    """Stamp the seats that are here. Give the positions that were missed, and who is present."""
    now = timezone.now()
    present: dict[str, list[int]] = defaultdict(list)
    here = []
    seats = Seat.objects.filter(game__in=shown)
    for pk, game_id, number, seen_at in seats.values_list("pk", "game", "number", "seen_at"):
        if is_here := (game_id, number) in seated:
            here.append(pk)
        if is_here or (seen_at and now - seen_at < PRESENCE):
            present[game_id].append(number)
    attended = Game.objects.playing().filter(pk__in={game_id for game_id, _seat in seated})
    with transaction.atomic():
        # A row that a move has locked can wait for the next beat; waiting could deadlock.
        unlocked = attended.select_for_update(skip_locked=True).values("pk")
        Game.objects.filter(pk__in=unlocked).update(seen_at=now)
        free = Seat.objects.filter(pk__in=here).select_for_update(skip_locked=True).values("pk")
        Seat.objects.filter(pk__in=free).update(seen_at=now)
    stamps = Game.objects.filter(pk__in=shown).values_list("pk", "version", "revision")
    missed = [Table.load(pk).position() for pk, *stamp in stamps if tuple(stamp) > shown[pk]]
    return missed, present
