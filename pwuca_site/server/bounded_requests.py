"""Daphne stores a whole request before Django sees it, and a whole answer until it is read.

This keeps only as much of a request as could be used, and makes an answer only as it is read.
"""

import asyncio
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings

UNREAD_SECONDS = 60


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _received = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form on the event loop, for nobody, and fail on odd headers.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        limit: Any = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self._received <= limit:
            super().handleContentChunk(data)
        elif not self.requestHeaders.hasHeader(b"content-length"):
            # With a length, `RefusalMiddleware` says why. Without, it would see a cut body.
            self.channel.transport.abortConnection()

    async def write_and_drain(self, message: dict[str, Any]) -> None:
        """Send part of an answer, and wait until the connection has room for the next."""
        channel, reader = self.channel, _Reader()
        channel.registerProducer(reader, True)
        try:
            self.handle_reply(message)
            async with asyncio.timeout(UNREAD_SECONDS):
                await reader.keeps_up.wait()
        except TimeoutError:
            channel.transport.abortConnection()
        finally:
            channel.unregisterProducer()


class _Reader:
    """Twisted tells this whether the client is taking what is written."""

    def __init__(self) -> None:
        self.keeps_up = asyncio.Event()
        self.keeps_up.set()
        self.pauseProducing = self.keeps_up.clear
        self.resumeProducing = self.stopProducing = self.keeps_up.set


def bound_requests(factory: Any) -> None:
    build = factory.buildProtocol

    def build_bounded(address: Any) -> Any:
        protocol = build(address)
        protocol.requestFactory = BoundedRequest
        return protocol

    factory.buildProtocol = build_bounded
