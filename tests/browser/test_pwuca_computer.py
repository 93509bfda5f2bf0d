from playwright.sync_api import expect

from games.bots.pwuca import tables
from games.computer.workers import tables_folder
from tests.support.browser import PHONE, assert_fits, at_version, button, game_id, status
from tests.support.pwuca import version


def add(page, letter, side="right"):
    """Gives the version after the computer's answer."""
    answered = version(page) + 2
    page.locator(f'[data-letter="{letter}"]').click()
    page.locator(f'[data-side="{side}"]').click()
    return answered


def test_a_visitor_plays_the_computer_from_the_front_page(people):
    page = people.visitor(viewport=PHONE)
    page.goto("/")
    button(page, "Play the computer").click()
    game_id(page)
    expect(status(page)).to_have_text("Your turn")
    at_version(add(page, "e"), page)
    expect(page.locator("[data-move]").last).to_contain_text("Wisp")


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
        letter, side, _ = solution.winning_letters(fragment.text_content())[0]
        at_version(add(page, letter, side), page)
    button(page, "Challenge!").click()
    expect(status(page)).to_have_text("Puzzle solved!")
