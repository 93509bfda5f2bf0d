"""A short game of Crossword Builder with known tiles, and its page."""

from playwright.sync_api import expect

from tests.support.browser import button

# Seat 0 starts with ETACEQE and seat 1 with WEESOE?. The bag is DLEERNEE.
SHORT_GAME = {
    "preset": "tournament",
    "seed": "10925",
    "tiles": "A 1 1, C 1 3, T 1 1, S 1 1, O 1 1, W 1 4, L 1 1, Q 1 10, R 1 1, N 1 1, D 1 2, "
    "? 1 0, E 10 1",
}


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def rack_tile(page, face):
    return page.locator(f'[data-rack] button[data-tile="{face}"]').first


def expect_rack(page, faces):
    expect(page.locator("[data-rack] button")).to_have_text([f.strip("?") for f in faces])


def expect_draft(page, text):
    expect(page.locator("[data-draft]")).to_have_text(text)


def confirm(page, name):
    """Press one of the board's buttons, and answer its question."""
    button(page.locator(".crossword-actions"), name).click()
    button(page.locator("dialog[open]"), name).click()


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(page, source, target):
    page.mouse.move(**middle(source))
    page.mouse.down()
    page.mouse.move(**middle(target), steps=2)
    page.mouse.up()


def drag_by_finger(page, source, target):
    start, end = middle(source), middle(target)
    halfway = {axis: (start[axis] + end[axis]) / 2 for axis in start}
    session = page.context.new_cdp_session(page)
    # The finger rests before it lifts, as it would to aim: a flick would swallow the next tap.
    touches = [("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])]
    for kind, points in touches:
        if kind == "End":
            page.wait_for_timeout(150)
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    session.detach()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def tab_to(page, target, key="Tab"):
    target.wait_for()
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {target}")
