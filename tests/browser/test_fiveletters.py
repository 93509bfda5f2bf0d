import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from tests.support.browser import MOVING, assert_fits, at_version, button, game_id, status
from tests.support.clients import Socket, start_game

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
STILL = {"reduced_motion": "reduce"}
MISSES = ["cecum", "geese", "added", "cakes", "jeans", "women"]


@pytest.fixture(autouse=True)
def forget_look_ups(server):
    """A random answer may be a word that another test defines for itself."""
    yield
    server.run("from dictionary.models import Lookup\nLookup.objects.all().delete()")


def open_game(page, answer, spelling=None, day=None, **options):
    """A game alone, with a known word."""
    made = page.client.server.run(f"""
        from accounts.models import User
        from games.kinds.fiveletters.dealing import material
        from tests.support.factories import make_game
        dealt = material({answer!r}, {spelling or answer!r}, {day!r})
        user = User.objects.get(pk={page.client.id})
        result = make_game([user], "fiveletters", {options!r}, material=dealt).pk
    """)
    page.goto(f"/g/{made}")
    at_version(0, page)


def answer_of(page, server):
    at_version(0, page)
    return server.state(game_id(page))["material"]["answer"]


def row(page, number):
    return page.locator("[data-grid] .five-row").nth(number - 1)


def key(page, name):
    return page.locator(f'.keys [data-key="{name}"]')


def by_keys(page, *words):
    page.keyboard.type("".join(f"{word}\n" for word in words))


def by_taps(page, *words):
    centres = page.locator(".keys [data-key]").evaluate_all("""keys => keys.map(key => {
        const { x, y, width, height } = key.getBoundingClientRect();
        return [key.dataset.key, [x + width / 2, y + height / 2]];
    })""")
    for word in words:
        for name in [*word, "Enter"]:
            page.touchscreen.tap(*dict(centres)[name])


def marks(squares):
    return squares.evaluate_all("all => all.map(square => square.dataset.mark)")


def result(page):
    dialog = page.locator("[data-result]")
    expect(dialog).to_be_visible()
    return dialog


def assert_on_one_screen(page):
    assert_fits(page)
    grid, keys = page.locator("[data-grid]").bounding_box(), page.locator(".keys").bounding_box()
    assert page.evaluate("scrollY") == 0
    assert grid["height"] > 200
    assert grid["y"] + grid["height"] <= keys["y"]
    assert keys["y"] + keys["height"] <= 568


def test_a_visitor_wins_by_keys_then_plays_again_and_loses(people, server):
    page = people.visitor(permissions=["clipboard-read", "clipboard-write"])
    frames = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: frames.append(frame)))
    page.goto("/")
    button(page, "Five Letters").click()
    button(page, "Play now").click()
    answer, first = answer_of(page, server), game_id(page)

    by_keys(page, "cecum")
    at_version(1, page)
    assert frames
    # Values only, and no event's type: GUESS and SCORE are answers too.
    assert not re.search(f'(?<!"type"):"{answer}"', "".join(frames).replace(" ", ""))
    by_keys(page, answer)
    expect(result(page)).to_contain_text("Solved in 2!")
    expect(result(page).get_by_role("img", name=f"The word was {answer}.")).to_be_visible()
    expect(result(page).locator("tr[aria-current]")).to_have_text(re.compile(r"2\s+1"))
    button(result(page), "Share").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    grid = f"Five Letters · English · 2/6\n[🟩🟨⬛]{{5}}\n🟩{{5}}\n{server.url}/fiveletters/"
    assert re.fullmatch(grid, shared)

    page.evaluate("window.wasNotReloaded = true")
    button(result(page), "Play again").press("Enter")
    answer = answer_of(page, server)
    assert game_id(page) != first
    expect(page.locator(".keys [data-mark], [data-moves] li")).to_have_count(0)
    by_keys(page, *MISSES)
    expect(result(page)).to_contain_text("It got away")
    expect(result(page).get_by_role("img", name=f"The word was {answer}.")).to_be_visible()
    expect(result(page).locator(".stats dd")).to_have_text(["2", "50%", "0", "1"])
    assert page.evaluate("window.wasNotReloaded")
    page.keyboard.press("Escape")
    button(page, "Review").click()
    at_version(6, page)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("[data-grid]")).to_have_text("".join(MISSES[:5]))


def test_a_small_phone_loses_by_taps_then_wins_in_the_same_language(people, server):
    page = people.visitor(**SMALL_PHONE, **STILL)
    page.goto("/fiveletters/")
    assert_fits(page)
    page.get_by_label("Language of the word").select_option("de")
    page.get_by_label("Tries").select_option("5")
    button(page, "Play now").tap()
    at_version(0, page)
    assert_on_one_screen(page)
    expect(page.locator(".keys > div").first).to_have_text("qwertzuiopü")
    by_taps(page, "bäume", "hunde", "gehst", "leute", "haare")
    expect(result(page)).to_contain_text("It got away")
    assert page.evaluate("visualViewport.scale") == 1

    button(result(page), "Play again").tap()
    answer = answer_of(page, server)
    expect(status(page)).to_have_text("Practice · German")
    by_taps(page, answer)
    expect(result(page)).to_contain_text("Solved in 1!")
    assert_fits(page)


def test_refusals_marks_what_a_screen_reader_hears_and_the_definition(people, server):
    people.defaults = MOVING
    server.define("cynic", "What the stand-in says.")
    page = people.member()
    open_game(page, "cynic", hard_mode=True)
    page.evaluate("""() => {
        window.played = new Set();
        addEventListener("animationstart", (event) => played.add(event.animationName));
    }""")
    for word, reason in [
        ("cat", "Not enough letters."),
        ("qqqqq", "QQQQQ is not in the word list."),
    ]:
        by_keys(page, word)
        expect(page.get_by_text(reason)).to_be_visible()
        expect(row(page, 1)).to_have_text(word)
        for _ in word:
            page.keyboard.press("Backspace")
    by_keys(page, "cecum", "candy")
    expect(page.get_by_text("your guess must contain C 2 times.")).to_be_visible()
    at_version(1, page)
    heard = "C in place, E not in the word, C elsewhere, U not in the word, M not in the word"
    expect(row(page, 1)).to_have_accessible_name(f"Row 1: {heard}")
    expect(page.locator("#announcer")).to_contain_text(heard)
    expect(key(page, "c")).to_have_accessible_name("C in place")
    expect(key(page, "e")).to_have_attribute("data-mark", "incorrect")
    expect(page.locator(".is-turning")).to_have_count(0)
    assert {"shake", "five-turn"} <= set(page.evaluate("[...played]"))

    green = row(page, 1).locator(".tile").first
    button(page, "High contrast").click()
    page.reload()
    expect(green).to_have_css("background-color", "rgb(255, 138, 61)")
    expect(row(page, 2)).to_have_text("candy")
    for _ in "andy":
        key(page, "Backspace").click()
    by_keys(page, "ynic")
    expect(result(page)).to_contain_text("What the stand-in says.")


def test_shortcuts_type_nothing_and_accents_arrive_by_any_road(people):
    page = people.member(**STILL)
    open_game(page, "araña", language="es")
    page.evaluate("addEventListener('keydown', (e) => e.ctrlKey && e.preventDefault())")
    page.keyboard.press("Control+r")
    page.keyboard.type("l")
    keys = page.context.new_cdp_session(page)

    def dead_key(accent, letter):
        caret = {"selectionStart": 1, "selectionEnd": 1}
        keys.send("Input.imeSetComposition", {"text": accent, **caret})
        page.keyboard.insert_text(letter)

    dead_key("´", "á")
    by_keys(page, "piz")
    at_version(1, page)
    expect(row(page, 1)).to_have_text("lapiz")
    assert page.evaluate("document.getAnimations().length") == 0

    button(page, "Rules").focus()
    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", " ÁRBOL\\n");
        const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
        document.activeElement.dispatchEvent(paste);
    }""")
    page.keyboard.press("Enter")
    at_version(2, page)
    expect(row(page, 2)).to_have_text("arbol")
    page.keyboard.type("ara")
    dead_key("~", "ñ")
    by_keys(page, "a")
    expect(result(page)).to_contain_text("Solved in 3!")


def test_the_daily_word_follows_the_browsers_zone_and_is_played_once(people, server):
    days = []
    # These two are never on the same day.
    for zone in ["Pacific/Pago_Pago", "Pacific/Kiritimati"]:
        page = people.visitor(timezone_id=zone, **STILL)
        page.goto("/")
        button(page, "Daily word").click()
        answer, played = answer_of(page, server), game_id(page)
        days.append(server.state(played)["material"]["day"])
    assert days[0] < days[1]
    by_keys(page, answer)
    expect(result(page)).to_contain_text("Daily word: English")
    page.goto("/fiveletters/")
    page.get_by_role("button", name=re.compile(r"English\s+1 day")).click()
    expect(result(page)).to_contain_text("Solved in 1!")
    assert game_id(page) == played

    find_key = f"from games.models import Game\nresult = Game.objects.get(pk={played!r}).share_key"
    with pytest.raises(InvalidStatus, match="403"):
        Socket(server, f"/ws/games/{played}?key={server.run(find_key)}")


def test_a_tab_left_open_finishes_yesterdays_word_and_is_offered_todays(people, server):
    page = people.member(timezone_id="UTC", **STILL)
    yesterday = str(datetime.now(UTC).date() - timedelta(days=1))
    people.provoke("404 .*/fiveletters/record/")  # A game dealt by hand is in nobody's record.
    open_game(page, "coeur", "cœur", yesterday, language="fr")
    by_keys(page, "cœur")
    expect(result(page)).to_contain_text("Look up “cœur” in Wiktionary")
    button(result(page), "Play today’s word").click()
    at_version(0, page)
    state = server.state(game_id(page))
    assert state["material"]["day"] > yesterday
    expect(page.locator(".keys > div").first).to_have_text("azertyuiop")


@pytest.mark.postgres
def test_a_race_shows_colours_then_letters_and_a_rematch(people, server):
    host, friend = pages = [people.member("host", **STILL), people.member(**SMALL_PHONE, **STILL)]
    race = start_game([page.client for page in pages], "fiveletters")
    for page in pages:
        page.goto(f"/g/{race}")
    answer = answer_of(host, server)
    at_version(0, friend)
    assert_on_one_screen(friend)
    expect(friend.locator('.player[data-seat="0"] .dot')).to_be_in_viewport(ratio=1)

    screen = people.visitor(**STILL)
    screen.goto(f"/l/{host.locator('[data-region=facts]').get_attribute('data-code')}/screen")
    friend.keyboard.type("gee")
    by_keys(host, "cecum", answer)
    at_version(2, *pages)
    expect(status(host)).to_have_text(f"Waiting for {friend.client.name}")
    seen = marks(friend.locator('.player[data-seat="0"] i'))
    assert seen[:10] == marks(row(host, 1).locator(".tile")) + ["correct"] * 5
    at_version(2, screen)
    assert marks(screen.locator("[data-everyone] .tile"))[:10] == seen[:10]
    assert "cecum" not in (friend.content() + screen.content()).lower()
    by_keys(friend, "se", "added", answer)

    expect(result(host)).to_contain_text("You win!")
    places = [re.compile(f"1{host.client.name}Solved in 2"), re.compile("2.*Solved in 3")]
    expect(result(friend).locator("li")).to_have_text(places)
    expect(friend.locator("[data-everyone]")).to_contain_text("cecum")
    expect(result(friend).get_by_role("button", name="Play again")).to_be_hidden()
    button(result(host), "Play again").click()
    at_version(0, *pages)
    assert game_id(host) == game_id(friend) != race
