"""The socket that every signed-in page holds. It makes nobody present at a table or in a lobby."""

from collections import defaultdict
from typing import Any, Self

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.inbox import pages
from accounts.models import Notice
from accounts.sockets.base import LiveSocket
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import hub
from pwuca_core.sockets.threads import in_thread


class InboxSocket(LiveSocket):
    user_id = 0
    is_looking = False
    _sent_ids: list[int] | None = None

    async def depart(self) -> None:
        if self.is_looking:
            await self._set_looking(False)

    def admit(self) -> str:
        if self.user is None:
            raise Refusal("signed_out", _("Sign in first."), 401)
        self.user_id = self.user.pk
        return pages.group_of(self.user_id)

    async def connect(self) -> None:
        await super().connect()
        await self._set_looking(self.query.get("looking") == "1")

    async def send_state(self) -> None:
        await self._send_inboxes([self])

    async def handle(self, message: dict[str, Any]) -> None:
        if message.get("type") != "looking":
            await super().handle(message)
        await self._set_looking(message.get("looking") is True)
        await self.push_json({"type": "ack", "key": message.get("key")})

    @classmethod
    async def deliver(cls, sockets: list[Self], body: Any) -> None:
        if body["type"] == "inbox":
            await cls._send_inboxes(sockets)
        else:
            await super().deliver(sockets, body)

    @classmethod
    async def on_heartbeat(cls, groups: dict[str, list[Self]]) -> None:
        people = {own[0].user_id: any(s.is_looking for s in own) for own in groups.values()}
        await in_thread(pages.stamp, people)

    @classmethod
    async def sweep(cls, sockets: list[Self]) -> None:
        await super().sweep(sockets)
        await cls._send_inboxes(sockets)

    async def _set_looking(self, is_looking: bool) -> None:
        had_looked, self.is_looking = self.is_looking, is_looking
        await in_thread(pages.stamp, {self.user_id: is_looking})
        own = hub.groups.get(self.group, ())
        if had_looked and not any(isinstance(s, InboxSocket) and s.is_looking for s in own):
            await in_thread(pages.look_away, self.user_id)

    @classmethod
    async def _send_inboxes(cls, sockets: list[Self]) -> None:
        unread = await in_thread(_unread_items, {socket.user_id for socket in sockets})
        for socket in sockets:
            own = unread[socket.user_id]
            if socket._sent_ids != (ids := [item.pk for item in own]):
                socket._sent_ids = ids
                with translation.override(socket.language), timezone.override(socket.zone):
                    items = [item.as_item() for item in own]
                await socket.push_json({"type": "inbox", "items": items})


def _unread_items(user_ids: set[int]) -> dict[int, list[Notice]]:
    """One query, for any number of people."""
    unread = defaultdict(list)
    for item in Notice.objects.listed().filter(user__in=user_ids, is_read=False):
        unread[item.user_id].append(item)
    return unread
