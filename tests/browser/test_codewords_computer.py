from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, button, game_id, status
from tests.support.codewords import cards_of, give_hint, turn_alone


def test_a_visitor_guesses_the_computer_s_hint_and_then_gives_it_one(people, server):
    page = people.visitor(viewport=PHONE, reduced_motion="reduce")
    page.goto("/rules/codewords")
    button(page, "Play the computer").click()
    button(page, "Easy: one card a hint").click()
    game = game_id(page)
    expect(status(page)).to_have_text("Your turn: guess")
    state = server.state(game)
    expect(page.locator("[data-hint]")).to_contain_text(state["hint"]["word"])
    expect(page.locator("[data-meanings]")).to_be_hidden()
    turn_alone(page, state, cards_of(state, "black")[0])
    meant = state["words"][state["meanings"][-1]["cards"][0]].upper()
    expect(page.locator("[data-meanings] li").last).to_contain_text(meant)
    assert_fits(page)

    button(page, "Play again").click()
    expect(status(page)).to_have_text("Your turn: give a hint")
    give_hint(page, "zqxv", "1")
    expect(page.locator("#hint-error")).to_contain_text("The computer doesn’t know ZQXV")
    assert_fits(page)
    give_hint(page, "Einstein", "1")
    expect(page.get_by_text("Red turns").first).to_be_attached()
