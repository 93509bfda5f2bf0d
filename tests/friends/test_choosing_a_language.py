"""One choice of language: how it is preselected, carried over, and kept apart in quick play."""

import re

import pytest
from django.db.models import F

from friends.models import Place
from friends.queue import matching
from games.kinds import KINDS
from games.models import Game
from games.tables.languages import by_language, takes_language
from lobbies import hosting
from lobbies.models import Lobby
from tests.support.factories import UserFactory, client_of, make_lobby


def reading(user, language):
    return client_of(user, HTTP_ACCEPT_LANGUAGE=language)


def selected(page, name):
    menu = re.search(f'<select name="option-{name}".*?</select>', page.text, re.DOTALL)[0]
    return re.search(r'value="(\w*)" selected', menu)[1]


@pytest.mark.parametrize(
    "url", ["/lobbies/new?game=pwuca", "/challenges/new", "/computer/pwuca", "/keyboard/pwuca"]
)
def test_forms_preselect_the_readers_language_and_its_defaults(host, url):
    page = reading(host, "es-MX").get(url)
    assert (selected(page, "language"), selected(page, "min_length")) == ("es", "5")


def test_one_tap_plays_in_the_readers_language_but_a_program_gets_english(host):
    client = reading(host, "de")
    client.post("/computer/pwuca")
    assert Game.objects.get().options["language"] == "de"
    lobby = client.post("/api/v1/lobbies", {"game": "pwuca"}, "application/json").json()
    queued = client.post("/api/v1/queue", {"game": "pwuca"}, "application/json").json()
    assert lobby["options"]["language"] == queued["language"] == "en"


def test_a_lobby_keeps_its_language_through_every_game(host):
    reading(host, "en").post("/lobbies/new?game=pwuca", {"option-language": "fr"})
    lobby = Lobby.objects.get()
    assert lobby.options_by_kind == {"pwuca": {"language": "fr"}}
    for kind in KINDS.values():
        hosting.switch_game(lobby, host, kind)
        lobby.refresh_from_db()
        assert lobby.options.get("language") == ("fr" if takes_language(kind) else None)


def test_a_change_of_language_drops_only_the_choices_that_it_lacks(host):
    assert by_language(KINDS["pwuca"].rules)["es"]["lacking"]["dictionary"] == ["api"]
    lobby = make_lobby(host, options={"dictionary": "api", "penalty_letters": 2})
    hosting.amend(lobby, host, KINDS["codewords"], {"language": "es"})
    hosting.amend(lobby, host, KINDS["pwuca"], {})
    lobby.refresh_from_db()
    assert lobby.options == {"language": "es", "penalty_letters": 2}


def test_quick_play_seats_people_only_in_the_language_that_they_wait_for(db):
    ana, ben, eva = UserFactory.create_batch(3)
    reading(ana, "es").post("/quick/pwuca")
    reading(ben, "en").post("/quick/pwuca")
    reading(eva, "en").post("/quick/pwuca", {"language": "es"})
    reading(eva, "en").post("/quick/pwuca")  # As saving a name does.
    matching.tick()
    Place.objects.update(starts_at=F("starts_at") - matching.COUNTDOWN)
    matching.tick()
    game = Game.objects.get()
    assert game.options["language"] == "es"
    assert {seat.user for seat in game.seats.all()} == {ana, eva}
