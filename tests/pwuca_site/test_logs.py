import io
import logging

import pytest
from django.db import IntegrityError, OperationalError

from games.rules.pwuca.model import State
from tests.support.factories import client_of, make_game


@pytest.fixture
def log(monkeypatch):
    """What the site's own handler writes."""
    [handler] = [each for each in logging.root.handlers if each.name == "console"]
    monkeypatch.setattr(handler, "stream", io.StringIO())
    return handler.stream


def failing(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_a_failed_request_is_logged_by_its_route(log, host, member, monkeypatch):
    game = make_game([host, member])
    monkeypatch.setattr("games.tables.access.watchable", failing(ZeroDivisionError()))
    client = client_of(host, raise_request_exception=False)
    page = client.get(game.watch_url())
    assert page.status_code == 500 and "Something broke" in page.text
    assert "ZeroDivisionError" in log.getvalue() and "/g/<" in log.getvalue()
    assert game.pk not in log.getvalue() and game.watch_key not in log.getvalue()


def test_an_outage_is_a_503_and_one_line(log, host, monkeypatch):
    monkeypatch.setattr(
        "games.tables.access.watchable", failing(OperationalError("disk I/O error"))
    )
    client = client_of(host, raise_request_exception=False)
    for _ in range(3):
        answer = client.get("/api/v1/games/abc")
        assert (answer.status_code, answer.json()["error"]["code"]) == (503, "server_error")
    [line] = log.getvalue().splitlines()
    assert "disk I/O error" in line and "abc" not in line


@pytest.mark.parametrize(
    "text",
    [
        "<WebSocketProtocol client=['127.0.0.1', 1] path=b'/ws/lobbies/SECRET'> took too long",
        "<WebRequest at 0x1 method=GET uri=/guest/SECRET clientproto=HTTP/1.1>",
        "GET /g/1?key=SECRET failed",
        "Bearer pwuca_SECRET" + "x" * 37,
        "redis://:SECRET@cache:6379 and smtp://me:SECRET@mail",
        str(IntegrityError("duplicate key\nDETAIL:  Key (session_key)=(SECRET) already exists.")),
    ],
)
def test_what_libraries_quote_is_left_out(log, text):
    logging.getLogger("some.library").error(text)
    assert "…" in log.getvalue() and "SECRET" not in log.getvalue()


def test_a_damaged_state_is_not_quoted(log):
    secret = "hidden".upper()
    try:
        State.model_validate({"order": secret})
    except ValueError:
        logging.getLogger("games").exception("Failed")
    assert "order" in log.getvalue() and secret not in log.getvalue()
