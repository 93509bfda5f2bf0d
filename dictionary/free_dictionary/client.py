"""One request to the API, bounded in time and size."""

import contextlib
import json
import socket
import threading
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import requests
from django.conf import settings
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from dictionary.entries import Entry
from dictionary.free_dictionary.parsing import parse_entry

# Longer than a move waits, so that a late answer is still cached for the next one.
REQUEST_SECONDS = 6.0
MAX_BODY_BYTES = 1024 * 1024
_DEFAULT_RETRY_SECONDS = 300
_MAX_RETRY_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Answer:
    body: str
    entry: Entry | None
    """None: the API does not know the word."""


class NoAnswer(Exception):
    """The API gave no usable reply. Moderators read the cause, so it never names the word."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


def ask(word: str) -> Answer:
    """Request a normalised word from the API."""
    response, body = _get(settings.PWUCA_DICTIONARY_URL + quote(word, safe=""))
    status = response.status_code
    if status == 429 or (status >= 500 and "Retry-After" in response.headers):
        raise NoAnswer(f"HTTP {status}", _seconds(response.headers.get("Retry-After", "")))
    if status not in (200, 404):
        raise NoAnswer(f"HTTP {status}")
    try:
        text = body.decode("utf-8-sig")
        parsed = json.loads(text)
    except (ValueError, RecursionError):
        raise NoAnswer(f"HTTP {status}, not JSON") from None
    # A gateway's own 404 is no verdict on a word.
    if status == 404 and isinstance(parsed, dict) and "title" in parsed:
        return Answer(text, None)
    if status == 200 and (entry := parse_entry(parsed)):
        return Answer(text, entry)
    raise NoAnswer(f"HTTP {status}, unexpected body")


def _get(url: str) -> tuple[requests.Response, bytes]:
    adapter = _CuttableAdapter()
    watchdog = threading.Timer(REQUEST_SECONDS, adapter.cut)
    watchdog.daemon = True
    watchdog.start()
    try:
        with requests.Session() as session:
            session.mount(url, adapter)
            response = session.get(url, timeout=REQUEST_SECONDS, stream=True, allow_redirects=False)
            with response:
                body = b""
                for chunk in response.iter_content(64 * 1024):
                    body += chunk
                    if len(body) > MAX_BODY_BYTES:
                        raise NoAnswer("body too large")
            return response, body
    except requests.RequestException as error:
        raise NoAnswer(type(error).__name__) from None
    finally:
        watchdog.cancel()


class _CuttableAdapter(HTTPAdapter):
    """Lets a timer cut the connection: a reply that drips never trips the per-read time-out."""

    def __init__(self) -> None:
        super().__init__()
        self._sockets: list[socket.socket] = []

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        sockets = self._sockets

        class Watched(pool.ConnectionCls):  # type: ignore[misc]
            def connect(self) -> None:
                super().connect()
                sockets.append(self.sock)

        pool.ConnectionCls = Watched
        return pool

    def cut(self) -> None:
        for each in self._sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


def _seconds(retry_after: str) -> float:
    try:
        seconds = Retry(retry_after_max=_MAX_RETRY_SECONDS).parse_retry_after(retry_after)
    except (InvalidHeader, ValueError, OverflowError):
        seconds = _DEFAULT_RETRY_SECONDS
    return max(seconds, 1)
