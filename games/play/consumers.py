"""The game socket."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any, Self

from django.db import transaction
from django.db.models import BooleanField, Expression, ExpressionWrapper, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.sockets.base import LiveSocket
from games.models import PRESENCE, Game, Seat
from games.play import gathering
from games.play.playing import Submission, play, read_submission
from games.tables import access
from games.tables.positions import Position
from games.tables.table import Table, group_of
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.threads import in_thread

_STAMP_LAG = timedelta(minutes=1)


class GameSocket(LiveSocket):
    """Takes `key` (a watch key), `seat`, `spectate` and `presence` in its query."""

    shown = (-1, -1)
    """The version and revision last sent."""
    my_seats: tuple[int, ...] = ()
    present: list[int] | None = None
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
        # A board takes no input until its ack, so it must not show the next position before that.
        held: list[Position] = []
        self._held = held
        try:
            position = await in_thread(self._play, submission)
            version = position.stamp[0]
            await self.push_json({"type": "ack", "key": submission.key, "version": version})
        finally:
            self._held = None
            for each in held:
                await self._show([self], each)
        await self.deliver([self], position)

    def _play(self, submission: Submission) -> Position:
        return play(self.acting_user(), self.game_id, submission).position()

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
        missed, present = await in_thread(_stamp_and_compare, shown, seated)
        for position in missed:
            await cls.deliver(tables[position.public["id"]], position)
        for game_id, sockets in tables.items():
            for socket in sockets:
                await socket._tell_presence(present[game_id])


def _stamp_and_compare(
    shown: dict[str, tuple[int, int]], seated: set[tuple[str, int]]
) -> tuple[list[Position], dict[str, list[int]]]:
    """Stamp the seats that are here. Give the positions that were missed, and who is present."""
    now, lately = timezone.now(), timezone.now() - PRESENCE
    present: dict[str, list[int]] = defaultdict(list)
    here = []
    # The database compares the times: reading each one here would be most of a heartbeat's cost.
    seats = Seat.objects.filter(game__in=shown)
    for pk, game_id, number, was_here in seats.values_list("pk", "game", "number", _since(lately)):
        if is_here := (game_id, number) in seated:
            here.append(pk)
        if is_here or was_here:
            present[game_id].append(number)
    games = Game.objects.filter(pk__in=shown)
    # A game's row is large, and it takes an hour to be deserted, so its stamp may lag.
    stamps = list(
        games.values_list("pk", "version", "revision", "status", _since(now - _STAMP_LAG))
    )
    attended = {game_id for game_id, _seat in seated}
    lagging = [
        pk
        for pk, _version, _revision, status, is_fresh in stamps
        if pk in attended and status == Game.Status.PLAYING and not is_fresh
    ]
    with transaction.atomic():
        _stamp(Game.objects.all(), lagging, now)
        _stamp(Seat.objects.all(), here, now)
    missed = [row[0] for row in stamps if row[1:3] > shown[row[0]]]
    return [Table.load(pk).position() for pk in missed], present


def _since(time: datetime) -> Expression:
    return ExpressionWrapper(Q(seen_at__gt=time), BooleanField())


def _stamp(rows: QuerySet[Any], keys: list[Any], now: datetime) -> None:
    if keys:
        # A row that a move has locked can wait for the next beat; waiting could deadlock.
        free = rows.filter(pk__in=keys).select_for_update(skip_locked=True).values("pk")
        rows.filter(pk__in=free).update(seen_at=now)
