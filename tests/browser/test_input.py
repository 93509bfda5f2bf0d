"""What is typed goes where it is meant, and what a phone needs next is on its screen."""

from playwright.sync_api import expect

from tests.browser.test_fiveletters import open_game
from tests.browser.test_wheel import shared_list
from tests.support.browser import PHONE, assert_fits, at_version, button
from tests.support.clients import Client, start_game
from tests.support.crossword import SHORT_GAME, expect_draft, expect_rack, square


def expect_on_phones(page, *parts):
    for size in ({"width": 360, "height": 740}, PHONE):
        page.set_viewport_size(size)
        assert_fits(page)
        for part in parts:
            expect(part).to_be_in_viewport(ratio=0.99)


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


def test_five_letters_asks_before_a_slip_costs_a_try_and_links_a_refused_word(people):
    page = people.member(viewport=PHONE, reduced_motion="reduce")
    question = page.locator("#question")
    open_game(page, "blume", language="de")
    page.keyboard.type("grüße\n")
    expect(question).to_contain_text("GRÜSSE has more than five letters.")
    page.keyboard.press("Escape")
    expect(page.locator(".is-sending")).to_have_count(0)
    at_version(0, page)

    open_game(page, "cynic")
    page.keyboard.type("geese\n")
    at_version(1, page)
    page.keyboard.type("geese\n")
    expect(question).to_contain_text("You have tried GEESE already.")
    at_version(1, page)
    button(question, "Guess it").click()
    at_version(2, page)
    page.keyboard.type("qqqqq\n")
    button(page.locator("[data-unlisted]"), "QQQQQ").click()
    expect(button(page.locator("#word-dialog"), "It should count")).to_be_visible()


def test_a_crossword_on_a_phone_has_labels_and_its_buttons_and_typing_steps_over(people, server):
    page, rival = people.member(viewport=PHONE), Client(server)
    game = start_game([rival, page.client], "crossword", SHORT_GAME | {"dictionary": "challenge"})
    cat = [{"row": 7, "col": col, "letter": letter} for col, letter in enumerate("CAT", 6)]
    rival.act(game, "play", tiles=cat)
    page.goto(f"/g/{game}")
    expect_on_phones(page, *(button(page, name) for name in ("Pass", "Play", "Challenge")))
    label = "cell => getComputedStyle(cell, '::after').content"
    assert [square(page, name).evaluate(label)[:3] for name in ("H1", "A8")] == ['"H"', '"8"']

    for letters in ("was", "ws"):
        square(page, "H7").click()
        page.keyboard.type(" " + letters)
        expect_draft(page, "WAS 6 points")
        expect_rack(page, "EEOE?")
        button(page, "Recall").click()

    page.client.act(game, "pass")
    edit = f"from games.models import *\ngame = Game.objects.get(pk={game!r})\n"
    server.run(edit + "game.turn_started_at -= timedelta(minutes=1)\ngame.save()")
    page.reload()
    offer, shuffle = page.locator("[data-absence]"), button(page, "Shuffle")
    expect_on_phones(page, offer, shuffle)
    assert offer.bounding_box()["y"] < square(page, "A1").bounding_box()["y"]

    rival.act(game, "resign")
    button(page, "Review").click()
    expect(page.get_by_role("heading", name="Review")).to_be_in_viewport()


def test_with_eight_players_a_phone_shows_the_keys_and_the_votes(people, server):
    page = people.member(viewport=PHONE)
    clients = [page.client, *(Client(server) for _ in range(7))]
    for slug, part in [("wheel", ".wheel-answer"), ("fiveletters", ".keys"), ("pwuca", ".keys")]:
        game = start_game(clients, slug)
        page.goto(f"/g/{game}")
        expect_on_phones(page, page.locator(part))
    if page.client.get(f"/games/{game}")["waiting_on"] == [0]:
        page.client.act(game, "letter", letter="a")
    edit = f"from games.models import *\ngame = Game.objects.get(pk={game!r})\n"
    server.run(edit + "game.turn_started_at -= timedelta(minutes=1)\ngame.save()")
    page.reload()
    offer = page.locator("[data-absence] button")
    expect_on_phones(page, offer)
    offer.click()
    expect(page.locator("[data-absence]")).to_contain_text("has been warned")
    server.run(edit + "game.warning['ends_at'] -= 30\ngame.revision += 1\ngame.save()")
    page.evaluate("scrollTo(0, 0)")  # A retried click scrolls, and a reload keeps the place.
    page.reload()
    expect_on_phones(page, button(page, "Skip their turn"), button(page, "Drop them"))


def test_on_a_list_the_board_says_that_accents_count(people, server):
    page = people.member(reduced_motion="reduce")
    key = shared_list(server, "word,clue\naño,Doce meses\n")
    game = start_game([page.client], "wheel", {"topic": key})
    page.client.act(game, "spin")
    page.goto(f"/g/{game}")
    expect(page.locator("#wheel-clue")).to_have_text("Doce meses")
    page.get_by_placeholder("Accents count").fill("ano")
    page.keyboard.press("Enter")
    expect(page.locator(".wheel")).to_have_attribute("data-face", "wrong")
