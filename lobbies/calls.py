"""A person's own socket, by which any page tells them that a game of theirs has begun."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from django.db.models import F
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.inbox.pages import group_of
from accounts.inbox.socket import InboxSocket
from games.kinds import KINDS
from games.models import Game
from games.rules.contract import Json
from lobbies.models import Member
from pwuca_core.sockets.hub import publish
from pwuca_core.sockets.threads import in_thread


class Call(NamedTuple):
    """A lobby's game in progress, in which the person has a seat."""

    lobby_id: int
    game_id: str
    kind: str
    is_opened: bool

    def as_json(self) -> Json:
        return {
            "lobby": self.lobby_id,
            "game_id": self.game_id,
            "opened": self.is_opened,
            "text": _("A game of %(game)s has started.") % {"game": KINDS[self.kind].title},
            "link": reverse("game", args=[self.game_id]),
        }


def call(user_ids: Iterable[int]) -> None:
    for user_id in user_ids:
        publish(group_of(user_id), {"type": "changed"})


class PersonSocket(InboxSocket):
    sent: list[Call] | None = None

    async def send_state(self) -> None:
        await self._send_calls([self])
        await super().send_state()

    @classmethod
    async def deliver(cls, sockets: list[Self], body: Any) -> None:
        if body["type"] == "changed":
            await cls._send_calls(sockets)
        else:
            await super().deliver(sockets, body)

    @classmethod
    async def on_heartbeat(cls, groups: dict[str, list[Self]]) -> None:
        await super().on_heartbeat(groups)
        await cls._send_calls([socket for sockets in groups.values() for socket in sockets])

    @classmethod
    async def _send_calls(cls, sockets: list[Self]) -> None:
        calls = await in_thread(_calls_for, {socket.user_id for socket in sockets})
        for socket in sockets:
            if socket.sent != (own := calls[socket.user_id]):
                socket.sent = own
                with translation.override(socket.language):
                    told = [each.as_json() for each in own]
                await socket.push_json({"type": "calls", "calls": told})


def _calls_for(user_ids: set[int]) -> dict[int, list[Call]]:
    """One query, for any number of people."""
    playing = Member.objects.active().filter(
        user__in=user_ids,
        lobby__closed_at=None,
        lobby__game__status=Game.Status.PLAYING,
        lobby__game__kind__in=KINDS,
        lobby__game__seats__user=F("user"),
    )
    rows = playing.order_by("lobby").values_list(
        "user", "lobby", "lobby__game", "lobby__game__kind", "lobby__game__seats__seen_at"
    )
    calls = defaultdict(list)
    for user_id, lobby_id, game_id, kind, seen_at in rows:
        calls[user_id].append(Call(lobby_id, game_id, kind, seen_at is not None))
    return calls
