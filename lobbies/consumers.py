"""The sockets of a lobby and of the public list. They say when to fetch a page's parts again."""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Self

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.sockets.base import LiveSocket
from lobbies import access, chat, upkeep
from lobbies.changes import LIST_GROUP, group_of
from lobbies.models import Lobby, Member, Message
from pwuca_core import presence
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.departures import Departures
from pwuca_core.sockets.threads import in_thread

_CHANGED = {"type": "changed"}
_departures = Departures(Member.objects.all())


class LobbySocket(LiveSocket):
    """For members; or, with `screen` in its query, for a big screen, which gets no chat."""

    lobby_id = 0
    member_id: int | None = None
    reads_chat = False
    blocked: frozenset[int] = frozenset()
    seen: object = None
    """What the last heartbeat found."""
    last_said = 0
    attending: Mapping[int, str] = {}
    """The member's presence key by their id, once they have come."""

    def admit(self) -> str:
        if "screen" in self.query:
            lobby = access.find_lobby(self.route["code"], self.user, self.address)
            access.check_not_shut_out(lobby, self.user)
        else:
            # A member stays connected when the code changes.
            lobby = (
                self._lobby()
                if self.lobby_id
                else access.find_lobby(self.route["code"], self.user, self.address)
            )
            access.check_not_closed(lobby)
            member = access.check_member(lobby, self.user)
            self.member_id, self.reads_chat = member.pk, chat.is_open_to(lobby, member.user)
            self.blocked = frozenset(member.user.blocks.values_list("blocked", flat=True))
        self.lobby_id, self.code = lobby.pk, lobby.code
        return group_of(lobby.pk)

    def _lobby(self) -> Lobby:
        return access.lobbies().get(pk=self.lobby_id)

    async def send_state(self) -> None:
        if self.member_id:
            await in_thread(self._arrive, self.member_id)
            await self._send_chat()
        await self._say_changed(self.code)

    def _arrive(self, member_id: int) -> None:
        if member := upkeep.note_arrival(member_id):
            self.attending = {member_id: member.presence_key}
        lobby = self._lobby()
        if lobby.stand_in_id:
            upkeep.review_stand_in(lobby)

    async def depart(self) -> None:
        await _departures.note(self.attending)

    async def _send_chat(self) -> None:
        messages = []
        if self.reads_chat:
            messages = await in_thread(chat.recent, self.lobby_id, set(self.blocked))
        self.last_said = max([self.last_said, *(message["id"] for message in messages)])
        await self.push_json({"type": "chat_history", "messages": messages})

    async def handle(self, message: dict[str, Any]) -> None:
        key, text = message.get("key"), message.get("text")
        is_chat = message.get("type") == "chat" and self.member_id
        if not (is_chat and isinstance(text, str) and isinstance(key, str) and 0 < len(key) <= 100):
            raise Refusal("bad_message", _("This socket does not take that message."))
        await in_thread(lambda: chat.say(self._lobby(), self.acting_user(), key, text))
        await self.push_json({"type": "ack", "key": key})

    @classmethod
    async def deliver(cls, sockets: list[Self], body: Any) -> None:
        if body["type"] != "chat":
            for socket in sockets:
                await socket._say_changed(body["code"])
            return
        text = json.dumps(body)
        for socket in sockets:
            socket.last_said = max(socket.last_said, body["message"]["id"])
            if socket.reads_chat and body["message"]["author_id"] not in socket.blocked:
                await socket.push(text)

    async def _say_changed(self, code: str) -> None:
        """Tell the page to refresh. The code goes with it, since the host may have changed it."""
        await self.push_json(_CHANGED | ({"code": code} if self.member_id else {}))

    @classmethod
    async def on_heartbeat(cls, groups: dict[str, list[Self]]) -> None:
        rooms = {sockets[0].lobby_id: sockets for sockets in groups.values()}
        here = {key for each in rooms.values() for s in each for key in s.attending.values()}
        marks, last_said = await in_thread(_stamp_and_compare, list(rooms), here)
        for lobby_id, sockets in rooms.items():
            for socket in sockets:
                if socket.seen != marks[lobby_id]:
                    await socket._say_changed(marks[lobby_id][0])
                socket.seen = marks[lobby_id]
                if socket.member_id and socket.last_said < last_said.get(lobby_id, 0):
                    socket.last_said = last_said[lobby_id]
                    await socket._send_chat()


def _stamp_and_compare(
    lobby_ids: list[int], here: set[str]
) -> tuple[dict[int, Any], dict[int, int]]:
    """Mark members as present. Give each lobby's code, its marks of change and its last chat."""
    presence.stamp(here)
    present = defaultdict(list)
    members = Member.objects.active().filter(lobby__in=lobby_ids).only("lobby", "seen_at")
    for member in presence.looked_up(members):
        if member.is_present:
            present[member.lobby_id].append(member.pk)
    upkeep.note_attended(list(present))
    states = Lobby.objects.filter(pk__in=lobby_ids).values_list(
        "pk", "code", "revision", "game__status"
    )
    said = Message.objects.filter(lobby__in=lobby_ids).values_list("lobby").annotate(last=Max("pk"))
    return {pk: (*state, present[pk]) for pk, *state in states}, dict(said)


class LobbyListSocket(LiveSocket):
    seen: object = None

    def admit(self) -> str:
        return LIST_GROUP

    async def send_state(self) -> None:
        await self.push_json(_CHANGED)

    @classmethod
    async def on_heartbeat(cls, groups: dict[str, list[Self]]) -> None:
        listed = Lobby.objects.listed().values_list("pk", "revision", "game__status")
        mark = await in_thread(lambda: list(listed[:30]))
        for socket in groups[LIST_GROUP]:
            if socket.seen not in (None, mark):
                await socket.push_json(_CHANGED)
            socket.seen = mark
