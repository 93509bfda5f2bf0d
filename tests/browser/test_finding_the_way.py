"""Nobody is stranded, and nothing typed is lost, on the way to a table."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, button, game_id
from tests.support.clients import Client, open_lobby


def test_whoever_looks_back_at_a_game_is_not_left_out_of_the_next(people, server):
    host, page = Client(server), people.member(viewport=PHONE)
    code = open_lobby([host, page.client])
    first = host.post(f"/lobbies/{code}/start")["game_id"]
    host.act(first, "resign")
    page.goto(f"/g/{first}")
    button(page, "Review").click()
    expect(page.locator("[data-slider]")).to_be_visible()
    expect(button(page, "Back to the lobby")).to_have_attribute("href", f"/l/{code}")
    replay = page.url

    second = host.post(f"/lobbies/{code}/start")["game_id"]
    assert game_id(page) == second

    for elsewhere in (replay, f"/g/{first}", f"/l/{code}"):
        page.goto(elsewhere)
        expect(button(page, "Go to the table")).to_be_in_viewport(ratio=1)
        expect(button(page, "Go to the table")).to_have_attribute("href", f"/g/{second}")

    outsider = people.member()
    outsider.goto(replay)
    assert code not in outsider.content()
    assert second not in outsider.content()


def test_choosing_another_game_keeps_the_rest_of_a_new_lobby(people):
    page = people.member()
    page.goto("/lobbies/new")
    page.get_by_label("Lobby name").fill("Friday")
    page.get_by_label("Clock").select_option("60")
    page.get_by_label("Public").check()
    button(page, "Five Letters").click()
    expect(button(page, "Five Letters")).to_have_attribute("aria-current", "true")
    expect(page.get_by_label("Lobby name")).to_have_value("Friday")
    expect(page.locator("[name=turn_seconds]")).to_have_value("60")
    expect(page.get_by_label("Public")).to_be_checked()


def test_a_mistyped_code_can_be_corrected(people, server):
    code, page = open_lobby([Client(server)]), people.visitor()
    people.provoke("404 .*/join")
    page.goto("/")
    page.get_by_label("Lobby code").fill(code[:-1])
    page.keyboard.press("Enter")
    expect(page.get_by_text("No lobby has that code.")).to_be_visible()
    page.get_by_label("Lobby code").press("End")
    page.keyboard.type(code[-1] + "\n")
    expect(page.get_by_text("You are invited to")).to_be_visible()
