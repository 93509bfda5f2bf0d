"""Each form that makes something, sent twice."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import adapter, limits, sent_forms
from accounts.models import SentForm, Token, User
from dictionary.models import WordList
from games.models import Game
from lobbies.models import Lobby
from moderation.models import AuditEntry, Report
from tests.support.factories import GuestFactory, UserFactory, client_of, make_lobby
from tests.support.server import PASSWORD

SIGN_UP = {"username": "newcomer", "password1": PASSWORD}
WORDS = {"name": "Birds", "text": "owl\nnightjar", "confirm": ""}
LOBBY = {"title": "Tea"}


def bots():
    return len(Lobby.objects.get().bots)


def accounts():
    return User.objects.filter(username="newcomer").count()


# Who sends it, where to, its fields, and how to count what it makes.
FORMS = {
    "sign-up": (None, "/accounts/signup/", SIGN_UP, accounts),
    "a guest's sign-up": ("guest", "/accounts/signup/", SIGN_UP, accounts),
    "a new guest's game": (None, "/fiveletters/practice", {}, lambda: Game.objects.count()),
    "a new guest": (None, "/l/{code}", {"name": "Owl"}, lambda: User.objects.count()),
    "game": ("host", "/computer/pwuca", {"level": 1}, lambda: Game.objects.count()),
    "lobby": ("host", "/lobbies/new?game=fiveletters", LOBBY, lambda: Lobby.objects.count()),
    "list": ("host", "/lists/new", WORDS, lambda: WordList.objects.count()),
    "token": ("host", "/me/tokens", {"label": "bot"}, lambda: Token.objects.count()),
    "report": ("host", "/report/lobby/{code}", {"complaint": "x"}, lambda: Report.objects.count()),
    "bot": ("host", "/l/{code}/do/add-bot", {"level": 1}, bots),
    "group": ("host", "/admin/auth/group/add/", {"name": "Tutors"}, lambda: Group.objects.count()),
    "ruling": (
        "host",
        "/admin/dictionary/ruling/add/",
        {"word": "yeet"},
        lambda: AuditEntry.objects.count(),
    ),
}


def browser(user=None):
    return client_of(user, enforce_csrf_checks=True)


def rendered(client, **fields):
    """The fields, with the token of a page that was fetched just now."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/").text)[1]
    return fields | {"csrfmiddlewaretoken": token}


def twin(client):
    other = Client(enforce_csrf_checks=True)
    other.cookies = deepcopy(client.cookies)
    return other


def at_once(*sendings):
    together = Barrier(len(sendings))

    def send(client, url, fields):
        together.wait(10)
        try:
            return client.post(url, fields)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(sendings)) as pool:
        return list(pool.map(send, *zip(*sendings, strict=True)))


def seen(response):
    cookies = response.cookies.output()
    return response.status_code, response.get("Location"), response.content, cookies


@pytest.mark.parametrize("name", FORMS)
def test_every_copy_gets_the_first_answer(transactional_db, name):
    who, url, fields, count = FORMS[name]
    host = UserFactory(is_staff=True, is_superuser=True)
    url = url.format(code=make_lobby(host).code)
    client = browser({"host": host, "guest": GuestFactory(), None: None}[who])
    if name == "lobby":
        fields = fields | {
            each.html_name: each.value() or "" for each in client.get(url).context["options"]
        }
    fields, before = rendered(client, **fields), count()
    never_answered = twin(client)

    answers = at_once((client, url, fields), (twin(client), url, fields))
    answers += [never_answered.post(url, fields), client.post(url, fields)]

    assert count() == before + 1
    assert answers[0].status_code == (200 if name == "token" else 302)
    assert [seen(each) for each in answers] == [seen(answers[0])] * 4
    assert never_answered.get("/me").context["user"] == client.get("/me").context["user"]


def test_another_rendering_key_or_file_is_another_form(host):
    client, url = browser(host), f"/l/{make_lobby(host).code}/do/add-bot"
    client.post(url, rendered(client))
    client.post(url, fields := rendered(client))
    for key in "aab":
        client.post(url, fields | {"form_key": key})
    assert bots() == 4
    fields = rendered(client, name="Birds", confirm="")
    for words in (b"owl\nrook", b"owl\nrook", b"owl\nwren"):
        client.post("/lists/new", fields | {"file": SimpleUploadedFile("birds.txt", words)})
    assert host.word_lists.count() == 2


def test_a_program_with_a_fixed_token_acts_each_time(host):
    client, url = browser(host), f"/l/{make_lobby(host).code}/do/add-bot"
    client.cookies["csrftoken"] = token = "x" * 32
    for _ in range(2):
        client.post(url, headers={"X-CSRFToken": token})
        client.post(url, {"csrfmiddlewaretoken": token})
    assert bots() == 4


@pytest.mark.parametrize(
    ("url", "limit", "status"),
    [("/report/lobby/{}", "report", 200), ("/quick/wheel", "game", 429)],
)
def test_a_refused_form_can_be_tried_again(host, monkeypatch, url, limit, status):
    client, url = browser(host), url.format(make_lobby(host).code)
    fields = rendered(client, complaint="Rude")
    with monkeypatch.context() as patch:
        patch.setitem(limits.LIMITS, limit, (0, 600))
        assert client.post(url, fields).status_code == status
    assert client.post(url, fields).status_code == 302


def test_an_answer_is_sealed_and_for_its_own_browser_alone(host, member):
    client = browser(host)
    fields = rendered(client, label="bot")
    secret = client.post("/me/tokens", fields).context["secret"]
    assert secret in client.post("/me/tokens", fields).text
    assert secret not in str(list(SentForm.objects.values()))
    client.post("/me/sign-out", rendered(client))
    assert client.post("/me/tokens", fields).url.startswith("/accounts/login/")

    fields, other = rendered(client, **SIGN_UP), browser()
    client.post("/accounts/signup/", fields)
    other.get("/")
    assert other.post("/accounts/signup/", fields).status_code == 403
    assert "sessionid" not in other.cookies


def test_a_form_whose_process_died_waits_and_then_acts(host, monkeypatch):
    monkeypatch.setattr(sent_forms, "WAIT_SECONDS", 0)
    client, url = browser(host), f"/l/{make_lobby(host).code}/do/add-bot"
    with monkeypatch.context() as patch:
        patch.setattr(sent_forms._FirstCopy, "finish", lambda *args: None)
        client.post(url, fields := rendered(client))
    assert client.post(url, fields).status_code == 409
    SentForm.objects.update(sent_at=timezone.now() - timedelta(minutes=3))
    assert client.post(url, fields).status_code == 302


def test_answers_go_after_a_day(db):
    for hours in (23, 25):
        SentForm.objects.create(key=hours, sent_at=timezone.now() - timedelta(hours=hours))
    sent_forms.forget_old_answers()
    assert SentForm.objects.get().key == "23"


def test_of_two_people_who_want_one_name_one_gets_a_form_error(transactional_db, monkeypatch):
    both_checked, new_user = Barrier(2), adapter.Adapter.new_user

    def after_both_checked(*args):
        both_checked.wait(10)
        return new_user(*args)

    monkeypatch.setattr(adapter.Adapter, "new_user", after_both_checked)
    people = [browser(), browser(GuestFactory())]
    answers = at_once(*((each, "/accounts/signup/", rendered(each, **SIGN_UP)) for each in people))
    refused, accepted = sorted(answers, key=lambda answer: answer.status_code)
    assert (refused.status_code, accepted.status_code, accounts()) == (200, 302, 1)
    assert "is taken" in refused.text
