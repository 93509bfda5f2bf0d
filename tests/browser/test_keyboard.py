"""Whole games with no pointer. The other three boards have theirs beside their own tests."""

from playwright.sync_api import expect

from tests.support.browser import at_version, button, status
from tests.support.clients import Client, start_game
from tests.support.codewords import card, cards_of

SHOWS_FOCUS = """(element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return getComputedStyle(element).outlineStyle !== "none" && bottom > 0 && top < innerHeight;
}"""


def tab_to(page, target):
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            assert target.evaluate(SHOWS_FOCUS)
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def use(page, target):
    expect(target).to_be_enabled()
    tab_to(page, target)
    page.keyboard.press("Enter")


def test_pwuca_by_tab_alone_with_stray_letters_turned_off(people):
    page, rival = people.member(reduced_motion="reduce"), Client(people.server)
    game = start_game([page.client, rival], options={"penalty_letters": 1})
    if rival.get(f"/games/{game}")["waiting_on"] == [1]:
        rival.act(game, "letter", letter="a")
    page.goto(f"/g/{game}")
    expect(status(page)).to_have_text("Your turn")
    page.keyboard.press("z")
    expect(page.locator("[data-letter=z]")).to_have_attribute("aria-pressed", "true")
    use(page, page.locator(".bar summary"))
    use(page, button(page, "Type anywhere to play"))
    page.keyboard.press("x")
    expect(page.locator("[data-letter=z]")).to_have_attribute("aria-pressed", "true")

    use(page, page.locator("[data-letter=n]"))
    use(page, page.locator("[data-side=right]"))
    expect(status(page)).to_contain_text("Waiting for")
    animation = page.locator("[data-fragment] .is-new")
    expect(animation).to_have_css("animation-duration", "0.001s")
    rival.act(game, "challenge")
    expect(status(page)).to_have_text("Challenged! Name your word")
    expect(status(page)).to_have_attribute("role", "status")
    expect(page.locator("#announcer")).to_contain_text(rival.name)
    page.keyboard.type("lantern\n")
    expect(status(page)).to_have_text("You win!")
    use(page, button(page, "Rematch"))
    at_version(0, page)


def test_codewords_by_keys_alone(people, server):
    pages = [people.member() for _ in range(4)]
    game = start_game([page.client for page in pages], "codewords")
    state = server.state(game)
    master, guesser = pages[state["turn"]], pages[state["turn"] + 2]
    for page in (master, guesser):
        page.goto(f"/g/{game}")
        at_version(0, page)
    expect(master.get_by_label("Message", exact=True)).to_be_hidden()
    expect(guesser.get_by_label("Message", exact=True)).to_be_visible()
    tab_to(master, master.get_by_label("Your hint"))
    master.keyboard.type("quixotic\n")
    at_version(1, guesser)

    tab_to(guesser, card(guesser, 0))
    [assassin] = cards_of(state, "black")
    columns = guesser.client.get(f"/games/{game}")["view"]["columns"]
    for key in ["ArrowDown"] * (assassin // columns) + ["ArrowRight"] * (assassin % columns):
        guesser.keyboard.press(key)
    use(guesser, card(guesser, assassin))
    guesser.keyboard.press("Enter")
    expect(status(master)).to_contain_text("You lost the round.")
    expect(master.get_by_label("Message", exact=True)).to_be_visible()
