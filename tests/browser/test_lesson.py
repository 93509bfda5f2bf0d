"""A whole lesson, step by step as docs/teachers.md has it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, button, game_id

WORDS = {"It swims in rivers.": "otter", "It wades on long legs.": "heron"}


def answer(page, typos):
    expect(page.get_by_label("Your answer")).to_be_editable()
    clue = page.locator(".wheel-card .definition").inner_text()
    word = next(word for start, word in WORDS.items() if clue.startswith(start))
    page.get_by_label("Your answer").fill(typos.get(word, word))
    page.keyboard.press("Enter")
    return word


@pytest.mark.postgres
def test_from_pasted_names_to_a_list_of_the_most_missed(people):
    teacher = people.member("Teacher")
    ana, ben = (people.visitor(viewport=PHONE) for _pupil in range(2))

    teacher.goto("/")
    button(teacher, "For teachers").click()
    teacher.get_by_label("Name of the class").fill("Year 4")
    teacher.get_by_label("Pupils’ names").fill("1. Ana\n2. Ben\n3. Cy")
    button(teacher, "Make the class").click()
    button(teacher, "Print the cards").click()
    expect(teacher.locator(".card-code")).to_have_count(3)
    codes = teacher.locator(".card-code").all_inner_texts()
    ana.goto(f"/card/{codes[0].replace('-', '')}")  # As its QR code leads.
    button(ana, "Carry on as Ana").click()
    ben.goto("/")
    button(ben, "I have a class card").click()
    ben.get_by_label("The code on your card").fill(codes[1].lower())
    ben.keyboard.press("Enter")
    expect(ben.get_by_text("Nothing is due")).to_be_visible()

    button(teacher, "Year 4").click()
    class_page = teacher.url
    button(teacher, "Make a word list").click()
    teacher.fill("main [name=name]", "Week 3")
    teacher.fill("main textarea", "\n".join(f"{word}\t{clue}" for clue, word in WORDS.items()))
    button(teacher, "Preview").click()
    button(teacher, "Save these words").click()
    expect(button(teacher, "Race it in Word Wheel")).to_be_visible()

    teacher.goto(class_page)
    button(teacher, "Play together now").click()
    teacher.get_by_label("Topic").select_option(label="Week 3 (2)")
    button(teacher, "Open the lobby").click()
    for page in (ana, ben):  # Their front pages hear of it by themselves.
        button(page.locator("#due"), "Join").click()
        button(page, "Join").click()
        expect(page.locator("[data-chat]")).to_be_hidden()
    button(teacher, "Start Word Wheel").click()
    game_id(ana), game_id(ben), game_id(teacher)
    for step in ("First word", "Next word"):
        button(teacher, step).click()
        answer(ana, {"heron": "herron"}), answer(ben, {})
    button(teacher, "Who missed what").click()
    expect(teacher.locator("thead th").nth(2)).to_contain_text("heron")
    expect(teacher.locator(".is-wrong")).to_have_text("herron")
    expect(teacher.locator("#not-started")).to_contain_text("Cy")

    teacher.goto(class_page)
    button(teacher, "Set homework").click()
    teacher.get_by_label("Topic").select_option(label="Week 3 (2)")
    button(teacher, "Set the homework").click()
    expect(button(teacher, "Who missed what")).to_be_visible()
    for step in ("Start", "Go on"):  # She stops after each word.
        ana.goto("/")
        expect(ana.locator("#due")).to_contain_text("To do")
        button(ana.locator("#due"), "Week 3").click()
        button(ana, step).click()
        button(ana, "Spin").click()
        word = answer(ana, {"otter": "oter"})
        expect(ana.locator(".wheel-tiles")).to_have_text(word)
    expect(button(ana, "Play again")).to_be_hidden()
    button(ana, "Back to the homework").click()
    expect(ana.get_by_text("You got 1 of 2")).to_be_visible()
    assert_fits(ana)
    button(ana, "Practise the words I missed").click()
    button(ana, "Spin").click()
    assert answer(ana, {}) == "otter"

    button(teacher, "Who missed what").click()
    expect(teacher.locator("#not-started")).to_contain_text("Ben, Cy")
    button(teacher, "Make a list of the most missed").click()
    expect(teacher.locator("h1")).to_have_text("Most missed: Week 3")
    expect(teacher.locator(".list-words b")).to_have_text(["otter"])
