from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, button
from tests.support.clients import Client, start_game
from tests.support.server import PASSWORD


def test_the_zone_is_kept_and_a_replay_keeps_its_move_in_another_language(people):
    page, other = people.member(timezone_id="America/Los_Angeles"), Client(people.server)
    game = start_game([page.client, other])
    first = [page.client, other][other.get(f"/games/{game}")["view"]["order"][0]]
    first.act(game, "letter", letter="q")
    other.act(game, "resign")
    page.goto("/history")
    page.locator("main .list a").click()
    expect(page.locator("[data-position]")).to_have_text("Move 2 of 2")
    assert "Started (America/Los_Angeles)" in page.request.get("/history.csv").text()

    page.keyboard.press("ArrowLeft")
    button(page, "Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("[data-position]")).to_have_text("Zug 1 von 2")


def test_a_phone_shows_copies_and_links_the_second_factors_whole_secret(people):
    page = people.member(
        viewport=PHONE, color_scheme="dark", permissions=["clipboard-read", "clipboard-write"]
    )
    page.goto("/accounts/2fa/totp/activate/")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Go on").click()
    secret = page.locator("#authenticator_secret").inner_text().replace(" ", "")
    assert len(secret) == 32
    assert_fits(page)
    link = button(page, "Open in the app").get_attribute("href")
    assert link.startswith("otpauth://totp/") and f"secret={secret}" in link
    button(page, "Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == secret
