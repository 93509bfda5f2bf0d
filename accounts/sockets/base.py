"""A socket that knows who is connected, and closes when they lose the right to it."""

import logging
from typing import Any, Self

from django.db import DatabaseError
from django.http.cookie import parse_cookie
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.access import check_standing_now
from accounts.models import User
from accounts.sockets import identity
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.consumer import COME_BACK, REFUSED, Socket
from pwuca_core.sockets.hub import hub, session_tag, user_tag
from pwuca_core.sockets.threads import in_thread
from pwuca_core.times import readers_zone

logger = logging.getLogger(__name__)


class LiveSocket(Socket):
    """Subclasses say who may come in, what to send, and what a message does."""

    def admit(self) -> str:
        """Give this socket's group, or raise a `Refusal`. Runs on a thread, at each recheck too."""
        raise NotImplementedError

    @classmethod
    async def sweep(cls, sockets: list[Self]) -> None:
        """Recheck sockets whose right may have lapsed, in case a recheck was lost or never sent."""
        verdicts = await in_thread(identity.lapsed, [socket.identity for socket in sockets])
        for socket, has_lapsed in zip(sockets, verdicts, strict=True):
            if has_lapsed:
                hub.spawn(socket.recheck())

    @property
    def user(self) -> User | None:
        return self.identity.user

    def signed_in_user(self) -> User:
        """As they were when last checked."""
        if self.user is None:
            raise Refusal("signed_out", _("Sign in first."), 401)
        return self.user

    def acting_user(self) -> User:
        """Reload the user, and refuse if they may no longer act. Runs on a thread."""
        return check_standing_now(self.signed_in_user())

    async def authenticate(self) -> int | None:
        self.language = identity.language(self.headers, self.query.get("language", ""))
        self.zone = readers_zone(parse_cookie(self.headers.get("cookie", "")))
        translation.activate(self.language)
        timezone.activate(self.zone)
        await in_thread(self._check_in, None)
        return self.user.pk if self.user else None

    def _check_in(self, was: User | None) -> None:
        now = identity.identify(self.headers)
        if was and now.user != was:
            raise Refusal("signed_out", _("You have been signed out."), 401)
        self.identity = now
        self.group = self.admit()
        self.tags = {self.group}
        if now.user:
            self.tags |= {user_tag(now.user.pk), session_tag(now.session_key or "")}

    async def recheck(self) -> None:
        with translation.override(self.language), timezone.override(self.zone):
            try:
                if notices := await in_thread(self._check_in_again):
                    await self.push_json({"type": "notices", "notices": notices})
                await self.send_state()
            except Refusal as refusal:
                await self.push_json({"type": "closed", "error": refusal.as_json()})
                await self.hang_up(REFUSED)
            except DatabaseError:
                logger.exception("A socket could not be checked")
                await self.hang_up(COME_BACK)

    def _check_in_again(self) -> list[dict[str, Any]]:
        self._check_in(self.user)
        notices = self.user.notices.banners() if self.user else []
        return [notice.as_json() for notice in notices]
