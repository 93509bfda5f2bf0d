"""A second copy of a form acts once; a second press on purpose acts again."""

from playwright.sync_api import expect

from tests.support.clients import open_lobby

PLAY = "form[action='/computer/pwuca'] button"


def test_back_and_then_the_same_button_starts_a_new_game(people):
    page, games = people.member(), set()
    page.goto("/games/pwuca")
    for _ in range(2):
        page.locator(PLAY).first.click()
        page.wait_for_url("**/g/*")
        games.add(page.url)
        page.go_back()
    assert len(games) == 2


def lose_the_answer(route):
    route.fetch(max_redirects=0)
    route.abort()


def test_back_from_a_lost_answer_and_the_same_button_finds_the_first_game(people):
    page = people.member()
    people.provoke("net::ERR_")
    page.goto("/games/pwuca")
    # As the browser's cache would: it brings a page back with the token that it had.
    token = page.locator("main [name=csrfmiddlewaretoken]").first.input_value()
    page.route("**/computer/pwuca", lose_the_answer, times=1)
    with page.expect_event("requestfailed"):
        page.locator(PLAY).first.click()
    page.wait_for_url("chrome-error://**")
    page.go_back()
    page.locator("[name=csrfmiddlewaretoken]").evaluate_all(
        "(inputs, token) => inputs.forEach((input) => { input.value = token; })", token
    )
    page.locator(PLAY).first.click()
    page.wait_for_url("**/g/*")
    assert len(page.client.get("/games")["items"]) == 1


def test_an_inline_button_acts_again_only_after_its_answer(people):
    page = people.member()
    people.provoke("net::ERR_")
    code = open_lobby([page.client])
    page.goto(f"/l/{code}")
    page.get_by_text("Add a computer player").click()
    add, bots = page.locator("[name=level]").first, page.locator("form[action$=remove-bot]")
    page.route("**/add-bot", lose_the_answer, times=1)
    add.click()
    expect(page.get_by_text("The site did not answer")).to_be_visible()
    expect(bots).to_have_count(1)
    for _ in range(2):
        with page.expect_response("**/add-bot") as answer:
            add.click()
        answer.value.finished()
        expect(page.locator("form[aria-busy=true]")).to_have_count(0)
    page.reload()
    expect(bots).to_have_count(2)
