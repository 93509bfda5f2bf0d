from playwright.sync_api import expect

from games.bots.pwuca import tables
from games.computer.workers import tables_folder
from tests.support.browser import PHONE, assert_fits, at_version, button, game_id, status
from tests.support.clients import start_game
from tests.support.pwuca import on_turn, spell, version


def add(page, letter, side="right"):
    """Gives the version after the computer's answer."""
    answered = version(page) + 2
    page.locator(f'[data-letter="{letter}"]').click()
    page.locator(f'[data-side="{side}"]').click()
    return answered


def test_a_visitor_plays_the_front_pages_fragment_and_is_told_what_would_have_won(people):
    page = people.visitor(viewport=PHONE)
    page.goto("/")
    last_card = page.locator(".game-card").last.bounding_box()
    assert last_card["y"] + last_card["height"] < 2 * PHONE["height"]
    tops = page.locator("button:visible, .button:visible, summary").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().top)"
    )
    assert sum(top < last_card["y"] for top in tops) <= 12

    button(page, "Play HOST").click()
    game_id(page)
    expect(page.locator("[data-ending]")).to_contain_text("You finished HOST.")
    expect(page.locator("[data-advice]")).to_contain_text("OST")
    expect(status(page)).to_have_text("Your turn")
    button(page, "Hint").click()
    expect(page.locator("[data-prompt]")).to_contain_text("as in")
    expect(page.locator(".key[aria-pressed=true]")).to_have_count(1)
    expect(page.locator(".pwuca-slot.is-suggested")).to_be_visible()
    assert_fits(page)


def test_three_lessons_lead_to_a_game(people):
    page = people.visitor(viewport=PHONE)
    page.goto("/")
    button(page, "Learn it in a minute").click()
    expect(page.get_by_text("add C at the end")).to_be_visible()
    add(page, "y")
    button(page, "Try again").click()
    expect(page.get_by_text("add C at the end")).to_be_visible()
    for suggested in ("c", "Play PLAC"):
        expect(page.locator(".is-suggested")).to_have_accessible_name(suggested, ignore_case=True)
        page.locator(".is-suggested").click()
    expect(page.get_by_text("Your rival finished a word")).to_be_visible()
    button(page, "Next lesson").click()
    expect(page.get_by_text("None has STRZ")).to_be_visible()
    button(page, "Challenge!").click()
    button(page, "Next lesson").click()
    expect(page.get_by_text("Add W at the end")).to_be_visible()
    add(page, "w")
    page.get_by_label("with WKW in it").fill("awkward")
    page.keyboard.press("Enter")
    expect(status(page)).to_have_text("Well done!")
    button(page, "Play the computer").click()
    expect(button(page, "Hint")).to_be_visible()


def test_a_fragment_is_reversed_on_the_board(people):
    pages = [people.member(viewport=PHONE), people.member()]
    game = start_game([page.client for page in pages], options={"variant": "flip"})
    for page in pages:
        page.goto(f"/g/{game}")
    spell(pages, "ts")
    button(mover := on_turn(pages), "Reverse").click()
    expect(mover.locator("[data-fragment]")).to_have_text("st")
    add(mover, "a", "left")
    for page in pages:
        expect(page.locator("[data-fragment]")).to_have_text("ast")
        expect(page.locator("[data-move]").last).to_contain_text("reversed it and added A")


def test_the_daily_puzzle_is_failed_reviewed_and_then_solved(people):
    solution = tables.built_in(tables_folder(), "standard", 4)
    page = people.visitor(viewport=PHONE)
    page.goto("/")
    button(page, "Daily puzzle").click()
    expect(page.get_by_text("Exactly one letter wins.")).to_be_visible()
    fragment = page.locator("[data-fragment]")
    expect(fragment).not_to_be_empty()
    start = fragment.text_content()
    [answer] = solution.winning_letters(start)
    bluff = next(letter for letter in "qjxz" if solution.fragments.find(start + letter) is None)
    add(page, bluff)
    button(page, "Concede").click()
    button(page.locator("dialog[open]"), "Concede").click()
    expect(status(page)).to_have_text("Not this time")

    button(page, "Review").click()
    lesson = page.locator("[data-turning-point]")
    expect(lesson).to_contain_text(f"threw it away with the {bluff.upper()}")
    expect(lesson).to_contain_text(f"{answer.fragment.upper()} would have won, leading to")
    expect(page.locator("[data-bluff]")).to_contain_text("and was challenged")
    assert_fits(page)
    button(page, "Show the position").click()
    expect(fragment).to_have_text(start)

    page.go_back()
    button(page, "Play again").click()
    expect(status(page)).to_have_text("Your turn")
    while solution.is_alive(fragment.text_content()):
        letter, side, *_ = solution.winning_letters(fragment.text_content())[0]
        at_version(add(page, letter, side), page)
    button(page, "Challenge!").click()
    expect(status(page)).to_have_text("Puzzle solved!")
    expect(page.locator("[data-result]")).to_contain_text("1 day in a row")
    button(page, "More puzzles").click()
    expect(page.locator("[data-puzzle-title]")).not_to_contain_text("Daily")
    page.goto("/")
    expect(page.locator(".daily.is-solved")).to_contain_text("PWUCA · Solved")
