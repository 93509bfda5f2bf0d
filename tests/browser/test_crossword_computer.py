import re

from playwright.sync_api import expect

from tests.games.rules.crossword.table import tiles_at
from tests.support.browser import PHONE, assert_fits, at_version, button, game_id
from tests.support.crossword import SHORT_GAME, square


def test_a_game_with_the_computer_is_played_and_reviewed(people):
    page = people.member()
    page.goto("/rules/crossword")
    button(page, "Play the computer").click()
    page.get_by_text("Options", exact=True).click()
    page.evaluate(
        """(options) => Object.entries(options).forEach(([name, value]) => {
            document.querySelector(`[name="option-${name}"]`).value = value;
        })""",
        SHORT_GAME,
    )
    button(page, "Medium: the highest score in everyday words").click()
    game = game_id(page)
    page.client.act(game, "play", tiles=tiles_at("8H", "AT"))
    at_version(2, page)
    expect(page.locator("[data-news]")).to_contain_text("Imp played")
    page.client.act(game, "resign")

    button(page, "Review").click()
    turns = page.locator("[data-turn]")
    expect(turns).to_contain_text(["missed", "Imp"])
    turns.first.click()
    at_version(0, page)
    expect(page.locator("[data-suggested]").first).to_be_visible()


def test_an_uploaded_game_shows_its_best_plays_on_the_board(people):
    page = people.visitor(viewport=PHONE)
    page.goto("/crossword/gcg")
    record = b">Ann: AQT 8H AT +4 4\n>Bo: C 8G C.. +5 5\n"
    file = {"name": "game.gcg", "mimeType": "text/plain", "buffer": record}
    page.get_by_label("GCG file").set_input_files(file)
    button(page, "Replay it").click()
    suggested = page.locator("[data-suggested]")
    page.locator("[data-turn]", has_text=re.compile(r"Ann AT 4 \d+ missed")).click()
    expect(page.get_by_role("heading", name="points missed")).to_be_visible()
    expect(suggested).to_have_text(["Q", "A", "T"])
    assert_fits(page)
    page.locator("[data-suggest]").last.click()
    expect(suggested).to_have_text(["A", "T"])

    page.keyboard.press("ArrowRight")
    expect(square(page, "G8").locator("[data-suggested]")).to_have_text("C")
    page.locator('[data-suggest][aria-pressed="true"]').click()
    expect(suggested).to_have_count(0)

    page.reload()
    expect(page.locator("[data-position]")).to_have_text("Move 1 of 2")
    expect(square(page, "H8")).to_contain_text("A")
    expect(square(page, "G8")).not_to_contain_text("C")
    expect(page.locator("[data-turn]", has_text=re.compile(r"Ann AT 4 \d+ missed"))).to_be_visible()
