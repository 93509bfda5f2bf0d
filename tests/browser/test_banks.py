from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, game_id, status
from tests.support.clients import Client


def test_a_custom_bank_ticks_on_a_phone_and_loses_the_game(people, server):
    page, rival = people.member(viewport=PHONE), Client(server)
    page.goto("/lobbies/new?game=crossword")
    expect(page.get_by_label("Bank for each player")).to_be_hidden()
    page.get_by_label("Clock").select_option(label="15 minutes each, 1 minute of overtime")
    page.get_by_label("Clock").select_option("custom")
    page.get_by_label("Bank for each player").select_option(label="2 minutes")
    page.get_by_label("Public").check()
    page.locator("main form .primary").click()
    expect(page.locator("main")).to_contain_text("2 minutes each, 1 minute of overtime")
    code = page.url.rsplit("/", 1)[1]
    page.client.request("PATCH", f"/lobbies/{code}", {"bank_seconds": 3, "overtime_seconds": 2})
    rival.post(f"/lobbies/{code}/join")
    page.client.post(f"/lobbies/{code}/start")
    game_id(page)
    expect(page.locator(".player[aria-current] .clock")).to_contain_text("−0:0")
    expect(status(page)).to_contain_text("ran out of time.")
    assert sorted(page.locator(".player .clock").all_inner_texts()) == ["0:03", "−0:02"]
    assert_fits(page)
