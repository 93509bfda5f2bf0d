"""What is typed goes where it is meant."""

from playwright.sync_api import expect

from tests.support.browser import at_version, button
from tests.support.clients import Client, start_game


def test_a_defence_and_an_answer_are_not_typed_into_the_chat(people, server):
    page, rival = people.member(), Client(server)
    chat = page.get_by_label("Message", exact=True)
    game = start_game([page.client, rival])
    if page.client.get(f"/games/{game}")["waiting_on"] == [1]:
        rival.act(game, "letter", letter="a", side="right")
    page.client.act(game, "letter", letter="b", side="right")
    page.goto(f"/g/{game}")
    chat.click()
    rival.act(game, "challenge")
    expect(page.locator("#defence")).to_be_focused()

    game = start_game([page.client, rival], "wheel", {"topic": "animals", "written_only": True})
    page.goto(f"/g/{game}")
    at_version(0, page)
    chat.fill("good lu")
    rival.act(game, "spin")
    answer = page.get_by_label("Your answer")
    expect(answer).to_be_enabled()
    page.keyboard.type("ck\n")
    expect(page.locator("[data-messages]")).to_contain_text("good luck")
    expect(answer).to_be_focused()


def test_enter_appeals_against_the_verdict_and_the_appeal_shows_with_every_note(people):
    page = people.member()
    form = page.locator("article form")
    for word, plea in [("zzxq", "It should count"), ("owl", "It should not count")]:
        page.goto(f"/words/{word}")
        expect(form.get_by_role("button")).to_have_text([plea])
        page.get_by_label("Why?").fill("<b>First</b>")
        page.keyboard.press("Enter")
        expect(form.locator(".pill")).to_have_text(plea)
    page.client.submit("/words/owl/appeal", should_count="false")
    page.reload()
    page.get_by_label("Add to your note").fill("Second")
    page.keyboard.press("Enter")
    expect(form.locator("p")).to_have_text("It should not count <b>First</b> · Second")
    people.provoke("400")
    page.get_by_label("Add to your note").fill("x" * 290)
    button(form, "Send").click()
    expect(page.get_by_text("may have 300 characters")).to_be_visible()
    expect(page.get_by_label("Add to your note")).to_have_value("x" * 290)
