import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import MOVING, PHONE, assert_fits, button, game_id, status
from tests.support.clients import start_game

CALM = {"reduced_motion": "reduce"}
SIX_LETTERS = "word,clue\n" + "".join(
    f"{word},Creature number {number}.\n"
    for number, word in enumerate(
        ["rabbit", "monkey", "donkey", "parrot", "spider", "beaver", "turtle", "walrus"]
    )
)


def shared_list(server, text, name="Class 4"):
    owner = server.account("teacher")["id"]
    return server.run(f"""
        from accounts.models import User
        from tests.support.factories import make_list
        result = make_list(User.objects.get(pk={owner}), {text!r}, {name!r}).key
    """)


def secret(page, server):
    """The word in play, once the page is ready for it."""
    expect(page.get_by_label("Your answer")).to_be_enabled()
    return server.state(game_id(page))["round"]["card"]["word"]


def expect_round(page, face, total):
    expect(page.locator(".wheel")).to_have_attribute("data-face", face)
    expect(page.locator("[data-total]")).to_have_text(str(total))


def test_the_right_values_by_keyboard_alone(people, server):
    page = people.visitor(**CALM)
    keys, answer = page.keyboard, page.get_by_label("Your answer")
    page.goto(f"/lists/{shared_list(server, SIX_LETTERS)}")
    button(page, "Play in Word Wheel").press("Enter")
    expect(answer).to_have_attribute("placeholder", "Spin for a word")
    expect(answer).to_be_disabled()

    def spin():
        keys.press("Space")
        expect(answer).to_be_focused()
        return secret(page, server)

    def open_tiles(*moves):
        keys.press("ArrowUp")
        for key in moves:
            keys.press(key)

    def say(word):
        keys.type(word)
        keys.press("Enter")

    word = spin()
    expect_round(page, "asking", 0)
    expect(button(page, "Spin")).to_be_disabled()
    assert word not in page.content()
    keys.press("Enter")
    expect(page.locator("[data-error]")).to_have_text("Type your answer first.")
    open_tiles("Space", "Space")
    expect(page.locator("[data-credit]")).to_have_text("5")
    open_tiles("ArrowRight", "Enter", "ArrowDown")
    expect(page.locator("[data-credit]")).to_have_text("4")
    expect(page.locator(".wheel-tiles")).to_have_text(word[:2])
    say(f" {word.upper()} ")
    expect_round(page, "right", 4)

    word = spin()
    open_tiles("Space", "ArrowRight", "Space", "ArrowRight", "Space", "ArrowDown")
    say(word)
    expect_round(page, "right", 7)
    word = spin()
    open_tiles("Space", "End", "Space")
    say(word)
    expect_round(page, "right", 11)

    word = spin()
    open_tiles("Space", *["ArrowRight", "Space"] * 5)
    expect_round(page, "wrong", 11)
    expect(page.locator(".wheel-tiles")).to_have_text(word)

    word = spin()
    say("dragon")
    expect_round(page, "wrong", 0)
    expect(page.locator("[data-best]")).to_have_text("11")
    button(page, f"{word.upper()} in the dictionary").press("Enter")
    expect(page.locator("#word-dialog h2")).to_have_text(re.compile(word, re.IGNORECASE))
    keys.press("Escape")

    button(page, "Finish").press("Enter")
    button(page.locator("#question"), "Finish").press("Enter")
    expect(page.get_by_text("Words right: 3 of 5. Highest total: 11.")).to_be_visible()
    button(page, "My bests").press("Enter")
    page.get_by_role("button", name="Words I missed 2 words").press("Enter")
    expect(page.locator("#wheel-left")).to_have_text("2 of 2 left")


def test_a_visitor_on_a_phone_starts_from_the_front_page(people, server):
    people.defaults = MOVING
    page = people.visitor(viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto("/")
    button(page, "Word Wheel").tap()
    button(page, "Play now").tap()
    menu = page.get_by_label("Topic", exact=True)
    expect(status(page)).to_have_text("Choose a topic, then spin")
    button(page, "Spin").tap()
    expect(page.locator("#wheel-notice")).to_have_text("Choose a topic first.")
    expect(menu).to_have_class(re.compile("is-wanted"))

    menu.select_option("weather")
    page.evaluate("""() => {
        const flash = document.querySelector("[data-flash]");
        window.flashed = new Set();
        const note = () => flashed.add(flash.textContent);
        new MutationObserver(note).observe(flash, {childList: true});
    }""")
    button(page, "Spin").tap()
    word = secret(page, server)
    assert re.fullmatch(r"[A-Z]+\?", page.evaluate("[...flashed].join('')"))
    expect(page.locator("#wheel-left")).to_have_text("43 of 44 left")
    page.get_by_role("button", name="Letter 1, closed").tap()
    expect(page.locator(".wheel-tiles")).to_have_text(word[0])
    menu.select_option("music")
    expect(page.locator("#wheel-left")).to_have_text("44 of 44 left")
    button(page, "Rules").tap()
    expect(page.locator("#rules")).to_contain_text("RABBIT adds 4")

    page.reload()
    for size in (PHONE, {"width": 667, "height": 375}):
        page.set_viewport_size(size)
        expect(page.locator(".wheel-tiles")).to_have_text(word[0])
        expect(button(page, "Submit")).to_be_in_viewport(ratio=1)
        assert_fits(page)


def test_a_dictionary_clue_a_phrase_and_an_exhausted_topic(people, server):
    server.define("hair dryer", "A <b>machine</b> that blows air for drying hair.")
    key = shared_list(server, "word,clue\nhair dryer,\n", "<i>One</i>")
    page = people.member(**CALM)
    game = start_game([page.client], "wheel", {"topic": key})
    page.goto(f"/g/{game}")
    button(page, "Spin").click()
    clue = page.locator(".wheel-card .definition")
    expect(clue).to_contain_text("A <b>machine</b> that blows air for ****** ****.")
    expect(clue).to_contain_text("CC BY-SA")
    expect(page.locator(".wheel-tiles .tiles")).to_have_count(2)
    assert "dryer" not in page.content()
    page.get_by_label("Your answer").fill("Hair  Dryer")
    button(page, "Submit").click()
    expect_round(page, "right", 9)
    expect(clue.get_by_role("link", name="Wiktionary contributors")).to_be_visible()
    expect(page.locator("#wheel-notice")).to_have_text("No words are left in “<i>One</i>”.")
    expect(page.locator("#wheel-topic")).not_to_contain_text("One")
    page.get_by_label("Written clues only").check()
    expect(page.locator(".moves")).to_contain_text("Written clues only, from the next word.")


@pytest.mark.postgres
def test_two_race_in_step_and_then_watch_the_replay(people, server):
    host, rival = pages = [people.member("host", **CALM), people.member(viewport=PHONE, **CALM)]
    key = shared_list(server, "".join(SIX_LETTERS.splitlines(keepends=True)[:3]))
    game = start_game([page.client for page in pages], "wheel", {"topic": key})
    for page in pages:
        page.goto(f"/g/{game}")

    def answer(page, word):
        page.get_by_label("Your answer").fill(word)
        button(page, "Submit").click()

    button(rival, "Spin").click()
    word = secret(host, server)
    rival.get_by_role("button", name="Letter 2, closed").click()
    expect(rival.locator(".wheel-tiles")).to_have_text(word[1])
    answer(host, word)
    expect(status(host)).to_have_text(f"Right, +6! Waiting for {rival.client.name}")
    expect(rival.locator(".player-badge")).to_have_text(["6", "0"])
    expect(rival.locator(".player-badge").get_by_role("img", name="right")).to_have_count(1)
    expect(host.locator(".wheel-tiles")).to_have_text("")
    assert word not in rival.content()
    answer(rival, "dragon")
    expect(host.locator("[data-verdict]")).to_contain_text(f"{rival.client.name} said “dragon”.")

    button(host, "Spin").click()
    word = secret(rival, server)
    answer(rival, word)
    answer(host, "dragon")
    expect(status(rival)).to_have_text("You win!")
    assert_fits(rival)

    button(host, "Replay").click()
    expect(host.locator(".moves-heading")).to_have_text(["Word 1", "Word 2"])
    expect(host.locator(".wheel-tiles")).to_have_text(word)
    host.keyboard.press("ArrowLeft")
    expect(host.locator(".wheel")).not_to_have_attribute("data-face", "turning")
    expect(host.locator(".wheel-tiles .wheel-back")).to_have_count(6)


def test_a_clock_that_runs_out_keeps_the_total(people, server):
    page = people.member(**CALM)
    game = start_game([page.client], "wheel", {"topic": shared_list(server, SIX_LETTERS)})
    page.goto(f"/g/{game}")
    page.client.act(game, "spin")
    page.client.act(game, "answer", word=secret(page, server))
    page.client.act(game, "spin")
    server.run(f"""
        from django.utils import timezone
        from games.models import Game
        Game.objects.filter(pk={game!r}).update(turn_seconds=30, deadline=timezone.now())
    """)
    expect(status(page)).to_have_text("Out of time. Your total is safe.")
    expect_round(page, "wrong", 6)


def test_a_private_list_is_dealt_whole_with_its_own_clues_or_a_telling_sense(people, server):
    server.define("sperm", "A definition that the author’s clue must beat.")
    server.define("departure", "The act of departing.", "A deviation from a plan or procedure.")
    clues = {"sperm": "A male cell", "papá": "Padre", "papa": "Tubérculo", "departure": ""}
    key = shared_list(server, "word,clue\n" + "".join(f"{w},{c}\n" for w, c in clues.items()))
    clues["departure"] = "A deviation from a plan or procedure."
    page = people.member()
    page.goto(f"/g/{start_game([page.client], 'wheel', {'topic': key})}")
    while clues:
        button(page, "Spin").click()
        word = secret(page, server)
        expect(page.locator("#wheel-clue")).to_contain_text(clues.pop(word))
        page.get_by_label("Your answer").fill(word)
        page.keyboard.press("Enter")
        expect(page.locator(".wheel-tiles")).to_have_text(word)
