"""Daphne queues a socket's input and output without bound. This drops one that piles up either."""

import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from pwuca_core import metrics

MAX_BACKLOG_BYTES = 1024 * 1024
_QUEUED_MESSAGE_BYTES = 200
_WHOLE_TEXT_FRAME = 0x81


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _unhandled = 0
    _unread: int | None = None
    """Bytes written since the transport's buffer was last empty, or None while it is."""

    def connectionMade(self) -> None:
        # Taking the HTTP channel's place also lets it and its request be freed.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, False)
        super().connectionMade()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Writes at once. The library's and the reactor's way is much of what a push costs."""
        if binary or self.state != self.STATE_OPEN or self._unread is not None:
            super().serverSend(content, binary)
            return
        frame = _text_frame(content.encode())
        sent = self.transport.writeSomeData(frame)
        # On an error, the ordinary way meets it again and closes the connection.
        if rest := frame[sent:] if isinstance(sent, int) else frame:
            self.sendData(rest)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        self._unread = (self._unread or 0) + len(data)
        if self._unread > MAX_BACKLOG_BYTES:
            self._drop("not_reading")
        else:
            super().sendData(data, *args, **kwargs)

    def resumeProducing(self) -> None:
        """Twisted calls this each time that its buffer has drained."""
        self._unread = None
        if self.transport.disconnecting:
            self.transport.unregisterProducer()

    def stopProducing(self) -> None:
        pass

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.empty():
            self._unhandled = 0
        self._unhandled += len(payload) + _QUEUED_MESSAGE_BYTES
        if self._unhandled > MAX_BACKLOG_BYTES:
            self._drop("flooding")
        else:
            super().onMessage(payload, isBinary)

    def finish_up(self) -> None:
        """Take no more input. The application answers what it has, and then ends."""
        self.muted = True
        self.application_queue.put_nowait({"type": "websocket.disconnect", "code": 1001})

    def _drop(self, cause: str) -> None:
        if self.state != self.STATE_CLOSED:
            metrics.DROPPED.labels(cause).inc()
            self.dropConnection(abort=True)


def _text_frame(payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT_FRAME, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT_FRAME, 127, size) + payload
