from playwright.sync_api import expect

from tests.browser.test_crossword import seated
from tests.games.rules.crossword.table import tiles_at
from tests.support.browser import at_version, button
from tests.support.crossword import press, square


def test_a_club_game_is_challenged_scored_on_a_sheet_and_tried_again(people):
    page, other = seated(people, 0, dictionary="challenge", challenge_rule="five_points")
    square(page, "H8").click()
    press(page, "c a t Enter")
    button(page.locator("#question"), "Play").click()
    at_version(1, page)
    other("play", tiles=tiles_at("K8", "SWE"))
    at_version(2, page)
    button(page.locator(".crossword-actions"), "Challenge").click()
    page.get_by_label("SWE").uncheck()
    button(page.locator("[data-challenging]"), "Challenge").click()
    at_version(3, page)
    cells = page.locator(".crossword-sheet td")
    expect(cells).to_contain_text(["CAT 8H +10 10", "stood a challenge +5 17"])
    expect(page.locator("[data-moves]")).to_be_hidden()
    expect(page.locator("[data-kinds]")).to_be_visible()
    expect(page.locator("[data-kinds]")).to_have_text("6 vowels · 2 consonants · 1 blank")

    other("resign")
    button(page, "Review").click()
    expect(page.locator("[data-lead]")).to_have_count(2)
    page.locator("[data-turn]").first.click()
    button(page, "Try a play").click()
    square(page, "H8").click()
    press(page, "a c e Enter")
    expect(page.locator("[data-tried]")).to_contain_text("ACE scores 10, with an equity of")


def test_the_club_preset_and_the_language_set_the_form_and_a_puzzle_is_solved(people):
    page = people.member()
    page.goto("/lobbies/new?game=crossword")
    expect(page.get_by_label("A wrong challenge")).to_be_hidden()
    page.get_by_label("Board and tiles").select_option("club")
    expect(page.get_by_label("A wrong challenge")).to_have_value("five_points")
    expect(page.locator("[name=clock]")).to_have_value("0-1500-0-600")
    page.locator('[name="option-language"]').select_option("es")
    expect(page.locator("[data-left-out]")).to_contain_text("CH, LL, RR")

    page.goto("/games/crossword")
    button(page, "Find the best play").click()
    page.wait_for_selector("[data-rack] button", timeout=60_000)
    tiles = people.server.run("""
        from games.kinds.crossword.models import BestPlayPuzzle
        result = BestPlayPuzzle.objects.get(language="en", number=None).data["best"][0]["tiles"]
    """)
    for row, col, face in tiles:
        page.locator(f'[data-row="{row}"][data-col="{col}"]').click()
        page.keyboard.press(face if face.isupper() else f"Shift+{face}")
        page.keyboard.press("Escape")
    button(page.locator(".board"), "Play").click()
    expect(page.locator("[data-status]")).to_have_text("That is the best play!")
    expect(page.locator("[data-suggested]")).to_have_count(len(tiles))
