"""Malformed requests are refused, and never with a 500."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
import requests
from django.contrib import admin
from django.db import connection, transaction
from websockets.exceptions import InvalidStatus

from tests.pwuca_site.test_routes import walk, world  # noqa: F401
from tests.support.clients import Client, Socket, open_lobby, start_game
from tests.support.factories import client_of
from tests.support.processes import wait_until
from tests.support.signing_up import sign_up, sign_up_form

HUGE = "9" * 30
ODD = {
    "postgresql": [HUGE, f"-{HUGE}", "%00"],
    # The last two fail in Python, if at all, so one database is enough. SQLite stores a NUL.
    "sqlite": [HUGE, f"-{HUGE}", "9" * 5000, "%C2%B2"],
}[connection.vendor]
QUERY_NAMES = ["page", "p", "q", "since", "after", "seat", "move", "opponent", "key", "code"]


def status(client, method, url, data=None):
    with transaction.atomic():
        answer = client.generic(method, url, data or "", "application/x-www-form-urlencoded")
        transaction.set_rollback(True)
    return answer.status_code


@pytest.fixture
def root(world):  # noqa: F811
    host = world.users[4]
    type(host).objects.filter(pk=host.pk).update(is_staff=True, is_superuser=True)
    return client_of(host, raise_request_exception=False)


def test_no_route_fails_on_a_huge_number_or_a_nul(world, root):  # noqa: F811
    tried = set()
    for method, url, _answers in walk(world):
        if "out" in url or (method == "POST" and "/delete" in url):
            continue
        path = url.partition("?")[0]
        for odd in ODD:
            if odd not in (HUGE, "%00") and url.startswith("/admin/"):
                continue
            for part in re.finditer(r"(?<=/)[^/]*\d[^/]*|[^/]+$", path):
                tried.add((method, path[: part.start()] + odd + path[part.end() :]))
            if not re.match(r"/admin/\w+/\w+/.", path):
                tried.add((method, f"{path}?{'&'.join(f'{name}={odd}' for name in QUERY_NAMES)}"))
    assert len(tried) > 500
    assert [each[1][:90] for each in sorted(tried) if status(root, *each) >= 500] == []


def test_no_list_in_the_admin_fails_on_them_either(root):
    failed = []
    for model in admin.site._registry:
        url = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        for odd in ODD:
            tries = [("GET", f"{url}?{name}={odd}") for name in ("q", "p", "o", "user__id__exact")]
            tries.append(("POST", url, f"action=delete_selected&index=0&_selected_action={odd}"))
            failed += [str(each)[:150] for each in tries if status(root, *each) >= 500]
    assert failed == []


@pytest.mark.parametrize("name", ["sessionid", "csrftoken", "django_language", "messages", "theme"])
def test_a_nul_in_a_cookie_counts_as_no_cookie(db, client, name):
    assert client.get("/", HTTP_COOKIE=f'{name}="abcdefgh\\000"').status_code == 200


def test_an_unknown_host_is_told_the_setting(server):
    page, api = (
        requests.get(server.url + path, headers={"Host": "other.test"}, timeout=30)
        for path in ("/", "/api/v1/games/kinds")
    )
    assert page.status_code == api.status_code == 400
    assert "PWUCA_URL" in page.text and "PWUCA_URL" in api.json()["error"]["message"]


def part(headers):
    return f"--b\r\nContent-Disposition: form-data; {headers}\r\n\r\nx\r\n--b--\r\n"


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("text/plain; charset*=x''%ff", ""),
        ("text/plain; charset*=utf-8''%00", ""),
        ("text/plain; a*=idna''%ff", ""),
        ("text/plain; a*=x; a*0=y", ""),
        *((f"text/plain; charset={name}", "") for name in ("hex", "undefined", "unicode_escape")),
        ("multipart/form-data", ""),
        ("multipart/form-data; boundary=é", ""),
        *(
            ("multipart/form-data; boundary=b", part(headers))
            for headers in ("name*=a; name*0=b", "name=a; filename*=a; filename*0=b")
        ),
    ],
)
def test_a_malformed_content_type_is_a_400(server, kind, body):
    for path in ("/accounts/login/?next=a", "/api/v1/lobbies"):
        answer = requests.post(server.url + path, body, headers={"Content-Type": kind}, timeout=30)
        assert answer.status_code == 400
    assert answer.json()["error"]["code"] == "bad_request"


def test_sockets_take_odd_cookies_and_queries(server):
    clients = [Client(server), Client(server)]
    code, game = open_lobby(clients), start_game(clients)
    with Socket(
        server, "/ws/lobbies", {"Cookie": 'sessionid="abcdefgh\\000"', "Origin": server.url}
    ):
        pass
    for odd in ODD:
        query = f"key={odd}&language={odd}&screen={odd[:99]}"
        for path in (
            f"games/{game}?{query}",
            f"games/{game}?seat={odd}",
            f"lobbies/{code}?{query}",
        ):
            with clients[0].socket(f"/ws/{path}"):
                pass
        for path in ("games", "lobbies"):
            with pytest.raises(InvalidStatus, match="403"):
                clients[0].socket(f"/ws/{path}/{odd}")


def test_a_sign_up_whose_sender_hangs_up_still_keeps_its_answer(server):
    fields, cookies = sign_up_form(server)
    body = urlencode(fields)
    head = [
        *("POST /accounts/signup/ HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {len(body)}"),
        "Content-Type: application/x-www-form-urlencoded",
        f"Cookie: csrftoken={cookies['csrftoken']}",
    ]
    count = "from accounts.models import SentForm\nresult = SentForm.objects.count()"
    before = server.run(count)
    with socket.create_connection(("127.0.0.1", server.port)) as first:
        first.sendall("\r\n".join([*head, "", body]).encode())
        wait_until(lambda: server.run(count) > before, 30)
    with ThreadPoolExecutor() as pool:
        [session] = set(pool.map(lambda _: sign_up(server, fields, cookies), range(3)))
    page = requests.get(f"{server.url}/me", cookies={"sessionid": session}, timeout=30)
    assert fields["username"] in page.text
