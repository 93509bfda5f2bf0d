import re

import pytest
from django.conf import settings
from django.utils.translation import trans_real

from scripts import messages
from tests.pwuca_site.test_routes import walk, world  # noqa: F401
from tests.support.clients import Client, Socket, start_game, submission
from tests.support.factories import client_of, make_moderator
from tests.support.processes import require_program

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != "en"]
CATALOGUES = list(messages.catalogues())
each_catalogue = pytest.mark.parametrize(
    ("language", "domain", "catalogue"), CATALOGUES, ids=[f"{c[0]}-{c[1]}" for c in CATALOGUES]
)


def keys(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


def test_the_catalogues_have_the_messages_of_the_source():
    require_program("xgettext")
    wanted = messages.extract()
    assert {each[:2] for each in CATALOGUES} == {(code, d) for code in LANGUAGES for d in wanted}
    for _language, domain, catalogue in CATALOGUES:
        assert keys(catalogue) == keys(wanted[domain]), "Run python -m scripts.messages"

    # xgettext can lose its way in modern JavaScript, and says nothing.
    scripts = "".join(path.read_text() for path in messages.ROOT.glob("*/static/**/*.js"))
    scripts = re.sub(r"(?m)^ *\*.*", "", scripts)
    called = set(re.findall(r'\bn?gettext\(\s*"([^"]+)"', scripts))
    assert called == {entry.msgid for entry in wanted["djangojs"]}


@each_catalogue
def test_every_message_is_translated_with_its_places(language, domain, catalogue):
    def places(text):
        return set(re.findall(r"%\(\w+\)[sd]|%[s%]|</?\w+", text))

    wrong = [
        entry.msgid
        for entry in catalogue
        for source, form in zip(
            [entry.msgid, entry.msgid_plural], messages.forms(entry), strict=False
        )
        if not entry.translated()
        or places(form) - {"%(count)s"} != places(source) - {"%(count)s"}
        or ("%(count)s" in source and "%(count)s" not in form)
    ]
    assert wrong == []


@each_catalogue
def test_what_the_site_reads_is_compiled_from_the_catalogue(language, domain, catalogue):
    path, content = messages.compiled(language, domain, catalogue)
    assert path.read_bytes() == content, "Run python -m scripts.messages"


def test_no_page_asks_for_a_message_that_a_language_lacks(world, monkeypatch):  # noqa: F811
    """This covers the libraries' messages too, and those that are looked up by a variable."""
    asked, gettext = set(), trans_real.DjangoTranslation.gettext
    monkeypatch.setattr(
        trans_real.DjangoTranslation,
        "gettext",
        lambda self, text: asked.add(text) or gettext(self, text),
    )
    for user in (None, world.users[4], make_moderator(is_superuser=True)):
        client = client_of(user, headers={"Accept-Language": "de"})
        for method, url, _answers in walk(world):
            if method == "GET" and url.startswith("/admin/") == bool(user and user.is_staff):
                client.get(url)
    asked -= {name for _code, name in settings.LANGUAGES}
    assert len(asked) > 400
    for language in LANGUAGES:
        known = trans_real.translation(language)._catalog
        missing = [text for text in asked if not (known.get(text) or known.get((text, 0)))]
        # A message with a context falls back to the same without.
        assert [text for text in missing if "\x04" not in text] == [], language


def test_the_language_follows_the_browser_until_it_is_chosen(host):
    client = client_of(host, headers={"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"})
    assert '<html lang="fr"' in client.get("/").text
    assert client.post("/language", {"language": "es", "next": "/history"}).url == "/history"
    assert client.get("/api/v1/games/nothing").json()["error"]["message"].startswith("Esta partida")
    client.post("/language", {"language": "klingon"})
    host.refresh_from_db()
    assert host.language == "es"
    assert '<html lang="en"' in client_of(None, headers={"Accept-Language": "ja"}).get("/").text


def test_each_socket_is_refused_in_its_own_language(server):
    clients = [Client(server), Client(server)]
    path = f"/ws/games/{start_game(clients)}"
    for query, header, message in [
        ("", "de", "Niemand hat dich angezweifelt."),
        ("?language=es", "de", "Nadie te ha desafiado."),
        ("?language=xx", "", "You have not been challenged."),
    ]:
        with Socket(
            server, path + query, clients[0].headers | {"Accept-Language": header}
        ) as socket:
            socket.send(submission(0, "concede"))
            assert socket.next("error")["error"]["message"] == message
