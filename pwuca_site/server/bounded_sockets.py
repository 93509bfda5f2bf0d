"""Daphne queues a socket's input and output without bound. This drops one that piles up either."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from accounts import metrics

MAX_BACKLOG_BYTES = 1024 * 1024
_QUEUED_MESSAGE_BYTES = 200


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _unhandled = 0
    _unread: int | None = None
    """Bytes written since the peer fell behind."""

    def onOpen(self) -> None:
        super().onOpen()
        # Taking the HTTP channel's place also lets it and its request be freed.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        pass

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self._unread is not None:
            self._unread += len(data)
            if self._unread > MAX_BACKLOG_BYTES:
                return self._drop("not_reading")
        super().sendData(data, *args, **kwargs)
        return None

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
