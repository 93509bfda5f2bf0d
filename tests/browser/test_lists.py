import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, button

CARDS = "búho\towl\nz0rro\tfox\ngallina\then\nciempiés\tcentipede\n"


def press(control, key="Enter"):
    with control.page.expect_navigation():
        control.press(key)


def test_a_teacher_swaps_columns_and_mends_a_row_by_keyboard_on_a_phone(people):
    page = people.member(viewport=PHONE)
    page.goto("/lists/new")
    page.fill("main [name=name]", "Animals")
    file = {"name": "cards.txt", "mimeType": "text/plain", "buffer": CARDS.encode("cp1252")}
    page.set_input_files("[name=file]", file)
    press(button(page, "Preview"))
    preview, cells = page.locator("[data-preview]"), page.locator("[data-preview] td")
    expect(preview).to_contain_text("The columns are a guess")
    assert_fits(page)

    skipped = page.get_by_label("Line 2: has digits or symbols")
    expect(skipped).to_have_value("z0rro")
    skipped.fill("zorro")
    press(skipped)
    expect(preview).to_contain_text("4 words were read")

    page.get_by_label("The words are in").press("ArrowDown")
    press(button(page, "Save these words"))
    expect(preview).to_contain_text("nothing is saved yet")
    expect(cells).to_have_text(
        ["owl", "búho", "fox", "zorro", "hen", "gallina", "centipede", "ciempiés"]
    )
    assert_fits(page)

    press(button(page, "Save these words"))
    expect(page).to_have_url(re.compile(r"/lists/(?!new)\w+$"))
    expect(page.locator("main")).to_contain_text("zorro")
