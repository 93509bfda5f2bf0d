import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, status
from tests.support.clients import Client, start_game
from tests.support.server import PASSWORD


def test_four_people_at_one_table_each_read_their_own_language(people):
    pages = [people.member(locale=locale) for locale in ("en-GB", "es-MX", "de-AT", "en-US")]
    game = start_game([page.client for page in pages])
    for page in pages:
        page.goto(f"/g/{game}")
    button(pages[3], "Français").click()
    expect(pages[3].locator("html")).to_have_attribute("lang", "fr")

    turn = ["Your turn", "Te toca", "Du bist dran", "À vous de jouer"]
    order = pages[0].client.get(f"/games/{game}")["view"]["order"]
    for seat in order:
        expect(status(pages[seat])).to_have_text(turn[seat])
        pages[seat].client.act(game, "letter", letter="q")
    for page, heading in zip(pages, ["Round 1", "Ronda 1", "Runde 1", "Manche 1"], strict=True):
        expect(page.locator(".moves-heading")).to_have_text(heading)
        expect(page.locator("[data-move]")).to_have_count(4)
    assert len({page.locator("[data-move]").last.text_content() for page in pages}) == 4

    # A refusal comes over the socket, in the language of whoever is refused.
    pages[order[0]].client.act(game, "challenge")
    defender = pages[order[3]]
    defender.locator("#defence").fill("lantern")
    defender.keyboard.press("Enter")
    refusal = ["must contain QQQQ", "debe contener QQQQ", "muss QQQQ", "doit contenir QQQQ"]
    expect(defender.locator("#defence-error")).to_contain_text(refusal[order[3]])


def test_a_deleted_account_loses_its_open_table_and_is_named_in_each_readers_language(people):
    leaver, stayer = people.member(), people.member(locale="de")
    game = start_game([leaver.client, stayer.client, Client(people.server)])
    for page in (leaver, stayer):
        page.goto(f"/g/{game}")
    expect(stayer.locator(".player .dot.is-here")).to_have_count(1)

    people.provoke("(status of|code:) 40[134]")
    leaver.client.submit("/me/delete", password=PASSWORD, is_sure="on")
    expect(stayer.locator("[data-seat='0']")).to_contain_text("Gelöschtes Konto")
    expect(leaver.get_by_text("This game does not exist, or it is private.")).to_be_visible()


@pytest.mark.parametrize("language", ["es", "de", "fr"])
def test_short_labels_fit_a_small_phone(people, language):
    page = people.visitor(locale=language, viewport=PHONE)
    clipped = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    page.goto("/")
    assert page.locator(".brand span").evaluate_all(clipped) == 0
    page.goto("/games/fiveletters")
    page.locator("form[action='/fiveletters/practice'] button").first.click()
    expect(page.locator("[data-key=Enter]")).to_be_visible()
    assert page.locator(".key").evaluate_all(clipped) == 0
