"""Options that cannot be played are refused in the form, and a list's key stays its owner's."""

import json

import pytest

from games.kinds import KINDS
from games.models import Game
from games.tables.options import OptionsForm, check_playable, resolved, summary
from pwuca_core.refusals import Refusal
from tests.support.codewords import made_up_words
from tests.support.factories import client_of, make_list, make_lobby

pytestmark = pytest.mark.django_db

LIST_OPTIONS = {"codewords": "word_list", "crossword": "own_list", "wheel": "topic"}


def code_of(slug, options, *table):
    with pytest.raises(Refusal) as caught:
        check_playable(KINDS[slug], options, *table)
    return caught.value.code


@pytest.mark.parametrize(("slug", "option"), LIST_OPTIONS.items())
def test_a_list_s_key_is_in_no_summary_export_or_other_person_s_form(host, member, slug, option):
    kind, own = KINDS[slug], make_list(host, "wren\tA bird", "Birds")
    key = own.key
    options = resolved(kind, {option: key})
    for name in ["Birds", "A deleted list"]:
        shown = OptionsForm(kind, member, None, options)
        for text in map(str, [summary(kind, options), kind.public_options(options), shown]):
            assert name in text
            assert key not in text
        sent = {field.html_name: field.value() for field in shown if field.value()}
        saved = OptionsForm(kind, member, sent, options)
        assert saved.is_valid()
        assert saved.options[option] == key
        host.word_lists.all().delete()


def test_what_cannot_be_dealt_to_a_table_is_refused(host, settings):
    settings.PWUCA_DICTIONARY_URL = ""
    odd = make_list(host, "\n".join(made_up_words(30))).key
    check_playable(KINDS["crossword"], {"tiles": "A 14 1"})
    assert code_of("crossword", {"tiles": "A 13 1"}) == "too_few_tiles"
    assert code_of("crossword", {"tiles": "A 14 1"}, 3) == "too_few_tiles"
    check_playable(KINDS["codewords"], {"word_list": odd})
    assert code_of("codewords", {"word_list": odd}, 4, True) == "too_few_known"
    check_playable(KINDS["codewords"], {"language": "de"}, 4, True)
    assert code_of("wheel", {"topic": odd}) == "no_clues"
    assert code_of("wheel", {"topic": odd, "written_only": True}) == "no_written_clues"


def test_every_way_to_start_refuses_too_few_tiles(host):
    client, options = client_of(host), {"tiles": "A 5 1"}
    form = OptionsForm(KINDS["crossword"], host, None, options)
    sent = {field.html_name: field.value() for field in form if field.value()}
    sent |= {"with_options": "true", "player1": "Ann", "player2": "Bo"}
    lobby = make_lobby(host, game="crossword")
    for url in [
        "/lobbies/new?game=crossword",
        f"{lobby.get_absolute_url()}/settings",
        *(f"/{way}/crossword" for way in ("computer", "keyboard")),
    ]:
        page = client.post(url, sent).text
        assert "2 racks take 14 tiles" in page, url
        assert "A 5 1</textarea>" in page
    body = json.dumps({"game": "crossword", "options": options})
    answer = client.post("/api/v1/lobbies", body, content_type="application/json")
    assert "too_few_tiles" in answer.text
    assert not Game.objects.exists()


def test_a_layout_gives_the_size_that_is_shown():
    kind = KINDS["crossword"]
    options = resolved(kind, {"width": 11, "height": 7, "layout": ".......\n" * 5})
    assert {("Squares across", "7"), ("Squares down", "5")} <= set(summary(kind, options))
