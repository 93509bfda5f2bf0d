"""Coming to the site as a visitor does: by its address, through its proxy, and with a socket."""

import http.client
import json
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from pwuca_site.doctor import mirror
from pwuca_site.doctor.findings import TIMEOUT, Finding, cause, ok, problem, warning

_FORGED = "192.0.2.1"
"""Sent as `X-Forwarded-For`, to see whether a visitor could choose their own address."""


def visit(url: str) -> list[Finding]:
    if not url:
        text = _("No server is running on this database. Start it, or give this its settings.")
        return [problem("address", text)]
    try:
        status, body = _get(url, mirror.PATH)
        if status != 200 or not body.startswith(b'{"host"'):
            text = _(
                "%(url)s answers with %(status)s, and not as this site. Point the proxy at the "
                "server, and give this command the server’s settings."
            )
            return [problem("address", text, url=url, status=status)]
        seen = json.loads(body)
        return [_address(url, seen), *_proxy(url, seen), _socket(url)]
    except (OSError, http.client.HTTPException) as error:
        text = _(
            "%(url)s cannot be reached from here (%(cause)s). Check PWUCA_URL, its DNS entry and "
            "certificate, and that the proxy and the server run."
        )
        return [problem("address", text, url=url, cause=cause(error))]


def _get(url: str, path: str) -> tuple[int, bytes]:
    scheme, host = urlsplit(url)[:2]
    kind = http.client.HTTPSConnection if scheme == "https" else http.client.HTTPConnection
    with closing(kind(host, timeout=TIMEOUT)) as connection:
        headers = {mirror.HEADER: mirror.new_pass(), "X-Forwarded-For": _FORGED}
        connection.request("GET", path, headers=headers | {"User-Agent": "pwuca doctor"})
        answer = connection.getresponse()
        return answer.status, answer.read(10_000)


def _address(url: str, seen: dict[str, Any]) -> Finding:
    if settings.PWUCA_URL not in ("", seen["url"]):
        text = _("The server has another PWUCA_URL. Restart it with these settings.")
        return problem("address", text)
    if (status := _get(url, reverse("account_login"))[0]) != 200:
        text = _("The sign-in page at %(url)s answers with %(status)s.")
        return problem("address", text, url=url, status=status)
    if not seen["url"]:
        text = _("%(url)s answers, but only on this machine. Set PWUCA_URL to the public address.")
        return warning("address", text, url=url)
    return ok("address", _("%(url)s answers."), url=url)


def _proxy(url: str, seen: dict[str, Any]) -> list[Finding]:
    found = []
    if seen["host"].lower() != urlsplit(url).netloc:
        text = _("The proxy sends the Host %(host)s. Have it pass on the visitor’s.")
        found.append(problem("proxy", text, host=seen["host"]))
    if url.startswith("https") and seen["forwarded_proto"].split(",")[0] != "https":
        found.append(problem("proxy", _("Have the proxy send X-Forwarded-Proto: https.")))
    chain = [entry.strip() for entry in seen["forwarded_for"].split(",")]
    count = len([entry for entry in chain if entry not in ("", _FORGED)])
    if seen["proxies"] and not count:
        text = _(
            "No proxy adds X-Forwarded-For, so rate limits cannot tell visitors apart. Have yours "
            "add it or, if there is none, set PWUCA_PROXIES=0."
        )
        found.append(problem("proxy", text))
    elif count != seen["proxies"]:
        text = _("Rate limits count the wrong address. Set PWUCA_PROXIES=%(count)s.")
        found.append(problem("proxy", text, count=count))
    text = _("Its headers arrive as they should.") if count else _("There is none in front.")
    return found or [ok("proxy", text)]


def _socket(url: str) -> Finding:
    from websockets.exceptions import WebSocketException
    from websockets.sync.client import connect

    address = f"ws{url.removeprefix('http')}/{mirror.SOCKET_PATH}"
    headers = {mirror.HEADER: mirror.new_pass(), "Origin": url}
    try:
        with connect(
            address, additional_headers=headers, proxy=None, open_timeout=TIMEOUT, close_timeout=1
        ) as socket:
            answer = socket.recv(TIMEOUT)
    except (OSError, WebSocketException) as error:
        text = _(
            "None opens (%(cause)s), so games do not update. Have the proxy pass the Upgrade and "
            "Connection headers, over HTTP/1.1."
        )
        return problem("socket", text, cause=cause(error))
    if answer != "ok":
        text = _("Its origin is refused. Set PWUCA_URL to %(url)s, and have the proxy pass Origin.")
        return problem("socket", text, url=url)
    return ok("socket", _("One opened, and a message came through."))
