"""Daphne stores a whole request body before Django sees it. This keeps only what could be used."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        limit: Any = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self._received <= limit:
            super().handleContentChunk(data)
        elif not self.requestHeaders.hasHeader(b"content-length"):
            # With a length, `RefusalMiddleware` says why. Without, it would see a cut body.
            self.channel.transport.abortConnection()


def bound_requests(factory: Any) -> None:
    build = factory.buildProtocol

    def build_bounded(address: Any) -> Any:
        protocol = build(address)
        protocol.requestFactory = BoundedRequest
        return protocol

    factory.buildProtocol = build_bounded
