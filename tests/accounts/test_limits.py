from types import SimpleNamespace

import pytest

from accounts import limits
from lobbies import chat
from pwuca_core.addresses import client_address
from pwuca_core.refusals import Refusal
from tests.support.factories import act, client_of, make_game, make_lobby, to_move
from tests.support.server import PASSWORD

JSON = {"content_type": "application/json"}


@pytest.fixture(autouse=True)
def one_window(monkeypatch):
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 1000.0))


def test_thirty_people_behind_one_address_all_get_in(host):
    lobby = make_lobby(host)
    for number in range(30):
        guest, account = client_of(None), client_of(None)
        guest.get("/join", {"code": "typo"})
        assert guest.post(lobby.get_absolute_url(), {"name": f"Guest {number}"}).status_code == 302
        form = {"username": f"friend{number}", "login": f"friend{number}"}
        form |= {"password1": PASSWORD, "password": PASSWORD}
        assert account.post("/accounts/signup/", form).status_code == 302
        assert client_of(None).post("/accounts/login/", form).status_code == 302


@pytest.mark.parametrize(
    "name", ["guest", "lobby", "wrong_code", "report", "appeal", "lookup", "upload", "export"]
)
def test_each_limit_refuses_past_its_count(host, member, monkeypatch, name):
    lobby, client = make_lobby(member), client_of(host)
    guests = iter(["Owl", "Hare", "Fox"])
    send = {
        "guest": lambda: client_of(None).post(lobby.get_absolute_url(), {"name": next(guests)}),
        "lobby": lambda: client.post("/api/v1/lobbies", {"game": "pwuca"}, **JSON),
        "wrong_code": lambda: client.get("/l/BBBBBB"),
        "report": lambda: client.post(f"/report/person/{member.pk}", {"complaint": "rude"}),
        "appeal": lambda: client.post("/words/look/appeal"),
        "lookup": lambda: client.get("/api/v1/words/look"),
        "upload": lambda: client.post("/lists/new", {"name": "A", "text": "cat"}),
        "export": lambda: client.get("/me/data.json"),
    }[name]
    monkeypatch.setitem(limits.LIMITS, name, (2, 600))
    assert ["too many in a short time" in send().text for _ in range(3)] == [False, False, True]


def test_chat_and_actions_are_limited(host, member, monkeypatch):
    lobby, game = make_lobby(host), make_game([host, member])
    for number in range(20):
        chat.say(lobby, host, str(number), "hello")
    with pytest.raises(Refusal, match="too many"):
        chat.say(lobby, host, "more", "hello")
    monkeypatch.setitem(limits.LIMITS, "action", (0, 10))
    with pytest.raises(Refusal, match="too many"):
        act(game, to_move(game), "letter", letter="a")


def test_actions_count_for_each_person_and_start_afresh_in_each_window(host, member, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "action", (1, 10))
    limits.spend("action", host)
    limits.spend("action", member)
    with pytest.raises(Refusal, match="too many"):
        limits.spend("action", host)
    monkeypatch.setattr(limits.time, "time", lambda: 1010.0)
    limits.spend("action", host)
    assert limits.local_counts(101).total() == 1


def test_after_many_wrong_codes_a_right_guess_is_refused_but_members_stay_in(host, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "wrong_code", (2, 600))
    url = make_lobby(host).get_absolute_url()
    for _ in range(2):
        client_of(None).get("/l/BBBBBB")
    refused = client_of(None).get(url)
    assert (refused.status_code, refused["Retry-After"]) == (429, "200")
    assert client_of(host).get(url).status_code == 200


def test_guessing_passwords_locks_the_name_for_a_while(host):
    for password in ["wrong"] * 10 + [PASSWORD]:
        answer = client_of(None).post("/accounts/login/", {"login": "host", "password": password})
    assert "Too many failed login attempts" in answer.text


def test_sign_ups_are_limited(db):
    answers = [client_of(None).post("/accounts/signup/", {}).status_code for _ in range(121)]
    assert answers == [200] * 120 + [429]


@pytest.mark.parametrize(("proxies", "address"), [(0, "127.0.0.1"), (1, "192.0.2.7")])
def test_a_forwarded_address_is_believed_only_from_a_configured_proxy(settings, proxies, address):
    settings.PWUCA_PROXIES = proxies
    assert client_address("127.0.0.1", "198.51.100.1, 192.0.2.7") == address


def test_only_an_accounts_list_may_be_a_long_form_with_no_file(client, host):
    def status(path):
        body = "text=" + "a" * 2**20
        return client.post(path, body, "application/x-www-form-urlencoded").status_code

    assert (status("/language"), status("/lists/new")) == (413, 413)
    client.force_login(host)
    assert (status("/language"), status("/lists/new")) == (413, 200)
