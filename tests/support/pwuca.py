"""Playing PWUCA in a browser."""

from tests.support.browser import at_version


def version(page):
    return int(page.locator(".table[data-version]").get_attribute("data-version"))


def on_turn(pages):
    [page] = [page for page in pages if page.locator(".table.is-my-turn").count()]
    return page


def spell(pages, letters, side="right", by="keys"):
    """Each letter is played by whoever's turn it is. Gives the page that played the last."""
    now = max(version(page) for page in pages)
    at_version(now, *pages)
    for number, letter in enumerate(letters, now + 1):
        page = on_turn(pages)
        if by == "keys":
            page.keyboard.press(letter)
            page.keyboard.press(f"Arrow{side.title()}")
        else:
            page.locator(f'[data-letter="{letter}"]').click()
            page.locator(f'[data-side="{side}"]').click()
        at_version(number, *pages)
    return page
