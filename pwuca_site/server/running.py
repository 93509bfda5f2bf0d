"""The server, from its first connection to a clean stop."""

import asyncio
import contextlib
import ctypes
import gc
import os
import platform
import sys
import threading
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from twisted.internet.defer import Deferred

from pwuca_core.json_input import MAX_MESSAGE_BYTES
from pwuca_core.sockets.consumer import COME_BACK
from pwuca_core.sockets.hub import hub
from pwuca_site import background
from pwuca_site.server.bounded_requests import BoundedRequest, bound_requests
from pwuca_site.server.bounded_sockets import BoundedSocket

_DRAIN_SECONDS = 10
_EXIT_SECONDS = 3
_M_MMAP_THRESHOLD = -3
_CHECKED_AT_ONCE = 200


class SiteServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, host: str, port: int, announce: Callable[[], None]
    ) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            # Twisted's own backlog of 50 is too short for everyone coming back after a restart.
            endpoints=[f"{endpoint}:backlog=2048"],
            # Above the sockets' own limit, so that a message a little too long is told so.
            websocket_max_message_size=4 * MAX_MESSAGE_BYTES,
            websocket_max_frame_size=4 * MAX_MESSAGE_BYTES,
            ready_callable=self._begin,
        )
        self._announce = announce
        self._ports: list[Any] = []

    def run(self) -> None:
        _allow_many_sockets()
        _give_back_large_buffers()
        # A move gives up the interpreter at each query, and by default waits 5 ms to get it back.
        sys.setswitchinterval(0.001)
        # What is loaded by now stays, so the collector need not go through it again and again.
        gc.collect()
        gc.freeze()
        super().run()
        # Everything is stored by now. A thread that still waits for a look-up is not waited for.
        last_resort = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message.get("more_body") and isinstance(protocol, BoundedRequest) and protocol.channel:
            await protocol.write_and_drain(message)
        else:
            await super().handle_reply(protocol, message)

    def timeout_checker(self) -> None:
        """Daphne's own goes through every connection at once, while all moves wait."""
        hub.spawn(self._check_timeouts())

    async def _check_timeouts(self) -> None:
        while True:
            for number, protocol in enumerate(list(self.connections), 1):
                if protocol in self.connections:
                    protocol.check_timeouts()
                if number % _CHECKED_AT_ONCE == 0:
                    await asyncio.sleep(0.01)
            await asyncio.sleep(2)

    def _begin(self) -> None:
        bound_requests(self.http_factory)
        self.ws_factory.protocol = BoundedSocket
        twisted_loop.call_soon(background.start)
        self._announce()

    def kill_all_applications(self) -> "Deferred[None]":
        """Daphne calls this on SIGTERM and Ctrl+C."""
        return Deferred.fromFuture(twisted_loop.create_task(self._drain()))

    async def _drain(self) -> None:
        for port in self._ports:
            port.stopListening()
        sockets = [each for each in self.connections if isinstance(each, BoundedSocket)]
        for socket in sockets:
            socket.finish_up()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while tasks := self._unfinished():
                    await asyncio.wait(tasks)
        for socket in sockets:
            if socket.state == socket.STATE_OPEN:
                socket.serverClose(COME_BACK)
        background.stop()
        await asyncio.sleep(0.2)  # For the last answers to leave.

    def _unfinished(self) -> list["asyncio.Future[None]"]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]


def _allow_many_sockets() -> None:
    """Many systems start a process with room for 256 or 1,024 files, and let it ask for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS refuses more than its own maximum, whatever the hard limit says.
        for wanted in (hard, 65_536, 10_240):
            with contextlib.suppress(ValueError, OSError):
                if wanted > soft:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return


def _give_back_large_buffers() -> None:
    """Left to itself, glibc keeps what an upload has freed, once over for each thread."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 512 * 1024)
