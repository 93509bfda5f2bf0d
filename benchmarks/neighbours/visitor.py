"""Someone who sends forms as a browser does, and times the refusals."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from typing import Any

import requests

from tests.support.clients import Client
from tests.support.server import Server


class Visitor:
    def __init__(self, server: Server) -> None:
        self.server, self.api = server, Client(server)
        self.cookies = {"sessionid": self.api.session, "csrftoken": "x" * 32}
        self.slowest_refusal: float | None = None

    def get(self, path: str) -> requests.Response:
        answer = requests.get(self.server.url + path, cookies=self.cookies, timeout=300)
        answer.raise_for_status()
        return answer

    def post(self, path: str, fields: dict[str, str], file: bytes | None = None) -> Any:
        parts = {name: (None, value) for name, value in fields.items()}
        return requests.post(
            self.server.url + path,
            files=parts if file is None else parts | {"file": ("upload", file)},
            cookies=self.cookies,
            headers={"X-CSRFToken": "x" * 32},
            allow_redirects=False,
            timeout=300,
        )

    def is_refused(self, send: Callable[[], Any]) -> None:
        start = time.perf_counter()
        answer = send()
        self.slowest_refusal = max(self.slowest_refusal or 0, time.perf_counter() - start)
        says_no = "errorlist" in answer.text or "cannot be saved" in answer.text
        assert says_no or 400 <= answer.status_code < 500, answer.status_code

    def preview_list(self, file: bytes) -> Any:
        return self.post("/lists/new", {"name": "Words", "preview": ""}, file)

    def save_list(self, file: bytes) -> str:
        """Gives its key."""
        form = _Fields()
        form.feed(self.preview_list(file).text)
        saved = self.post("/lists/new", form.values | {"confirm": ""})
        assert saved.status_code == 302, saved.status_code
        return saved.headers["Location"].rpartition("/")[2]

    def upload_gcg(self, file: bytes) -> Any:
        return self.post("/crossword/gcg", {"word_list": "full"}, file)


def at_once(count: int, work: Callable[[int], Any]) -> list[Any]:
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


class _Fields(HTMLParser):
    """What a page's form would send untouched."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self._open = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        is_off = given.get("type") in ("checkbox", "radio", "file") and "checked" not in given
        if tag == "input" and "name" in given and not is_off:
            self.values[given["name"]] = given.get("value", "on" if "checked" in given else "")
        elif tag in ("textarea", "select"):
            self._open = given["name"]
            self.values[self._open] = ""
        elif tag == "option" and "selected" in given:
            self.values[self._open] = given["value"]

    def handle_data(self, data: str) -> None:
        if self._open and self.lasttag == "textarea":
            self.values[self._open] += data.removeprefix("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("textarea", "select"):
            self._open = ""
