import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, button, game_id


@pytest.mark.postgres
def test_a_link_leads_to_a_game_a_rematch_a_friendship_and_a_challenge(people):
    owl, moth = people.member("Owl"), people.visitor(viewport=PHONE)
    owl.goto("/challenges/new?game=pwuca")
    button(owl, "Get a link to send").click()
    moth.goto(owl.get_by_label("Link", exact=True).input_value())
    moth.get_by_label("Your name").fill("Moth")
    button(moth, "Accept").click()
    first = game_id(moth)
    assert game_id(owl) == first

    owl.client.act(first, "resign")
    button(moth, "Add").click()
    button(moth, "Offer a rematch").click()
    expect(owl.get_by_text("Ready for a rematch: Moth")).to_be_visible()
    button(owl, "Accept").click()
    for page in (owl, moth):
        expect(page).not_to_have_url(f"/g/{first}")
    assert game_id(owl) == game_id(moth)

    moth.goto("/friends")
    owl.goto("/friends")
    button(owl, "Accept").click()
    friend = moth.locator("[data-region=friends] [data-contact]")
    expect(friend).to_contain_text("Won 1 · drawn 0 · lost 0")
    assert_fits(moth)
    friend.get_by_role("link", name="Play").click()
    button(moth, "Send the challenge").click()
    button(owl, "Have a look").click()
    button(owl, "Decline").click()
    expect(moth.get_by_role("heading", name="This challenge was declined.")).to_be_visible()

    moth.goto("/")
    button(moth, "Daily word").click()
    moth.wait_for_selector(".table[data-version]")
    expect(moth.locator("[data-today]")).to_have_count(0)
    moth.click(".bar summary")
    moth.click("[data-resign]")
    moth.click("#question [data-answers] button")
    expect(moth.locator("[data-today]")).to_contain_text("You are the first of your friends")
