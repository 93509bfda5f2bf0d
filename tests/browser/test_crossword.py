import json
import random
import re

import pytest
from playwright.sync_api import expect

from games.rules.contract import Illegal, Viewer
from games.rules.crossword.board import lay, tile_at
from tests.games.rules.crossword.table import RULES, random_game, tiles_at
from tests.games.rules.drivers.crossword import random_tiles
from tests.support.browser import MOVING, PHONE, assert_fits, at_version, button, game_id, status
from tests.support.clients import Client, start_game
from tests.support.crossword import (
    SHORT_GAME,
    confirm,
    drag,
    drag_by_finger,
    expect_draft,
    expect_rack,
    press,
    rack_tile,
    square,
    tab_to,
)

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}


def seated(people, seat, device=None, **options):
    """One seat in a browser, and the other on the API."""
    page = people.member(**device or {})
    other = Client(people.server)
    clients = [other, page.client] if seat else [page.client, other]
    game = start_game(clients, "crossword", SHORT_GAME | options)
    page.goto(f"/g/{game}")
    at_version(0, page)
    return page, lambda type, **fields: other.act(game, type, **fields)


@pytest.mark.postgres
def test_a_game_is_played_by_dragging(people):
    people.defaults = MOVING
    page, other = seated(people, 0, dictionary="checked")
    exchange = page.locator("[data-exchange]")
    drag(page, rack_tile(page, "Q"), rack_tile(page, "E"))
    expect_rack(page, "QETACEE")
    drag(page, rack_tile(page, "A"), square(page, "G8"))
    expect_draft(page, "The first word must cover the centre square.")
    box = square(page, "I8").bounding_box()
    rack_tile(page, "T").hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 1, box["y"] + box["height"] + 1, steps=2)
    page.mouse.up()
    expect(square(page, "I8")).to_have_text("T")  # Though it fell on the lines.
    expect_draft(page, "Your tiles must form one line with no gaps.")
    drag(page, rack_tile(page, "Q"), square(page, "H8"))
    expect_draft(page, "AQT 24 points")
    confirm(page, "Play")
    expect_draft(page, "Not in the word list: AQT.")
    expect(button(page.locator("[data-draft]"), "AQT")).to_have_attribute("href", "/words/aqt")

    drag(page, rack_tile(page, "C"), square(page, "H8"))
    drag(page, square(page, "H8"), square(page, "G8"))
    expect_draft(page, "CAT 10 points")
    expect_rack(page, "QEEE")
    confirm(page, "Play")
    expect(page.locator(".player-badge")).to_have_text(["10", "0"])
    expect(page.locator(".crossword .is-new")).to_have_text(["C", "A", "T"])
    expect_rack(page, "QEEEDLE")
    expect(page.locator("[data-bag]")).to_have_text("5 in the bag, 12 unseen")

    other("pass")
    at_version(2, page)
    drag(page, rack_tile(page, "Q"), exchange)
    button(page, "Exchange").click()
    expect_draft(page, "An exchange needs 7 tiles in the bag, and it holds 5.")
    drag(page, exchange.locator("button"), square(page, "A1"))
    expect_draft(page, "Your play must touch a tile that is on the board.")
    button(page, "Recall").click()
    expect_rack(page, "QEEEDLE")
    page.evaluate("Math.random = () => 0.99")
    button(page, "Shuffle").click()
    expect_rack(page, "ELDEEEQ")
    confirm(page, "Pass")
    expect(page.locator("[data-moves] [data-move]")).to_have_count(3)


def test_a_phone_plays_by_touch_and_lays_out_tiles_while_it_waits(people):
    page, other = seated(people, 1, TOUCH)
    board = page.locator("[data-grid]").bounding_box()
    assert board["x"] >= 0 and 300 < board["x"] + board["width"] <= PHONE["width"] + 0.5
    rack_tile(page, "?").tap()
    square(page, "H8").tap()
    page.locator('[data-picker] [data-letter="L"]').tap()
    drag_by_finger(page, rack_tile(page, "W"), square(page, "I8"))
    rack_tile(page, "S").tap()
    square(page, "K8").tap()
    page.reload()
    expect(page.locator("[data-grid] button")).to_have_text(["L", "W", "S"])
    expect_rack(page, "EEOE")

    other("play", tiles=tiles_at("8H", "CAT"))
    expect_rack(page, "WEEOE?")
    expect_draft(page, "CATS 6 points")
    button(page, "Zoom").tap()
    assert square(page, "K7").bounding_box()["width"] > 36
    expect(square(page, "K8")).to_be_in_viewport()
    square(page, "K9").tap()
    square(page, "K9").tap()
    rack_tile(page, "O").tap()
    rack_tile(page, "W").tap()
    expect_draft(page, "SOW, CATS 12 points")
    assert_fits(page)
    button(page, "Play").tap()
    button(page.locator("#question"), "Play").tap()
    expect(page.locator(".player-badge")).to_have_text(["10", "12"])


def test_a_game_is_played_by_keyboard_alone(people):
    page, other = seated(people, 1)
    heard, carried = page.locator("#announcer"), page.locator(":has(> .is-carried)")
    tab_to(page, rack_tile(page, "W"))
    press(page, "Space ArrowUp")
    expect(carried).to_have_attribute("data-square", "H15")
    press(page, "Escape Space ArrowLeft")
    expect(carried).to_have_attribute("data-square", "O8")
    expect(heard).to_contain_text("O8, triple word")
    page.reload()
    expect_rack(page, "WEESOE?")

    other("pass")
    at_version(1, page)
    tab_to(page, rack_tile(page, "W"))
    press(page, "Space ArrowRight Space")
    expect_rack(page, "EWESOE?")
    press(page, "Tab Space ArrowDown Space")
    expect(page.locator("[data-exchange] button")).to_have_text("E")
    press(page, "Space ArrowUp Space")
    press(page, "Tab Space" + " ArrowUp" * 8 + " Space")
    expect(square(page, "H8").locator("button")).to_be_focused()
    expect(heard).to_contain_text("S, 1 point: H8")

    press(page, "Shift+Tab ArrowRight e e Backspace c")
    expect_draft(page, "SEC 4 points")
    press(page, "Backspace w Enter")
    expect(page.locator("#question h2")).to_have_text("Play SEW for 12 points?")
    press(page, "Enter")
    at_version(2, page)
    other("play", tiles=tiles_at("I7", "Q.T"))
    expect(heard).to_contain_text("played QET at I7 for 23 points. Not in the standard list: QET.")
    expect(page.locator(".is-unlisted")).to_have_text(["Q", "E", "T"])

    for version in (4, 6, 8):
        tab_to(page, button(page.locator(".board"), "Pass"))
        press(page, "Enter Enter")
        at_version(version, page)
        other("pass")
        at_version(version + 1, page)
    expect(page.locator("[data-news]")).to_contain_text("Six turns in a row scored nothing.")


def test_one_keyboard_hides_each_rack_and_its_game_replays_from_gcg(people, tmp_path):
    page = people.visitor(viewport=PHONE)
    page.goto("/keyboard/crossword")
    page.get_by_label("Player 1").fill("Owl")
    page.get_by_label("Player 2").fill("Hare")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("not in the list").select_option("challenge")
    page.get_by_text("More options").click()
    page.get_by_label("Squares across").select_option("7")
    expect(page.locator("[data-square]")).to_have_count(7 * 15)
    people.provoke("409 .*/crossword/preview")
    page.get_by_label("Your own layout").fill(".....\n..x..")
    expect(page.locator("[data-error]")).to_contain_text("Row 2 of the layout has 'x'")
    page.get_by_label("Your own layout").fill(".....\n" * 5)
    expect(page.locator("[data-square]")).to_have_count(25)
    square(page, "C3").click()
    expect(page.get_by_label("Your own layout")).to_have_value(re.compile(r"\n\.\.d\.\.\n"))
    page.get_by_label("Your own tiles").fill("A 3 1, H 2 4, ? 0 0")
    page.get_by_label("Tiles on a rack").select_option("2")
    page.get_by_label("Bingo bonus").fill("9")
    page.get_by_label("Shuffle seed").fill("19")
    expect(page.locator("[data-figures]")).to_contain_text("5 tiles, and 9 points")
    assert_fits(page)
    button(page, "Play").click()

    game_id(page)
    expect(page.locator("[data-seeded]")).to_contain_text("unrated")
    expect(page.locator("[data-unseen] li")).to_have_text(["A 3", "H 2", "? 0"])
    expect_rack(page, "")
    button(page, "I’m Owl: show my tiles").click()
    square(page, "C3").click()
    press(page, "h h")
    confirm(page, "Play")
    expect(button(page, "I’m Hare: show my tiles")).to_be_focused()
    expect_rack(page, "")
    expect(page.locator("[data-news]")).to_contain_text("HH at 3C for 21 points. Bingo!")
    expect(page.locator("[data-word]")).to_have_count(0)
    press(page, "Enter")
    confirm(page, "Challenge")
    expect(page.locator("[data-news]")).to_contain_text("Hare challenged, and Owl took")
    square(page, "C3").click()
    press(page, "a a")
    confirm(page, "Play")
    button(page, "I’m Owl: show my tiles").click()
    confirm(page, "Pass")
    button(page, "I’m Hare: show my tiles").click()
    rack_tile(page, "A").click()
    square(page, "C4").click()
    confirm(page, "Play")
    expect(status(page)).to_have_text("Owl may accept or challenge")
    button(page, "I’m Owl: show my tiles").click()
    confirm(page, "Accept")
    expect(status(page)).to_have_text("Hare wins!")
    expect(page.locator(".player-badge")).to_have_text(["-8", "22"])

    button(page, "Review").click()
    with page.expect_download() as download:
        button(page, "Download as GCG").click()
    file = tmp_path / "game.gcg"
    file.write_text(download.value.path().read_text().replace("+12 12", "+13 12"))
    button(page, "Open a GCG file").click()
    page.get_by_label("GCG file").set_input_files(file)
    button(page, "Replay it").click()
    expect(page.locator("[data-mismatches]")).to_have_text("Line 7: Hare scores 12 here, not 13.")
    expect(status(page)).to_have_text("Hare wins!")
    expect(page.locator(".player-badge")).to_have_text(["-8", "22"])
    press(page, "Home ArrowRight")
    expect(page.locator("[data-played]")).to_have_text(["H", "H"])
    assert_fits(page)


def test_a_turn_link_seats_a_player_and_shows_anyone_else_that_play(people):
    page, other = seated(people, 1, {"permissions": ["clipboard-read", "clipboard-write"]})
    other("play", tiles=tiles_at("8H", "CAT"))
    button(page, "Turn link").click()
    expect(page.locator("#toasts")).to_have_text("Copied.")
    message, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert "played CAT at 8H for 10 points." in message
    page.client.act(game_id(page), "play", tiles=tiles_at("K8", "SOW"))

    stranger = people.visitor()
    for reader in (page, stranger):
        reader.goto(link)
        expect(reader.locator(".crossword .is-new")).to_have_text(["C", "A", "T"])
    expect_rack(page, "EEE?ERN")
    expect(stranger.get_by_text("You are watching.")).to_be_visible()
    expect_rack(stranger, "")

    second_tab = page.context.new_page()
    second_tab.goto(link)
    drag(second_tab, rack_tile(second_tab, "R"), square(second_tab, "A1"))
    other("pass")
    expect(stranger.locator(".crossword .is-new")).to_have_text(["S", "O", "W"])
    expect(square(page, "A1")).to_have_text("R")


def test_the_browser_scores_and_refuses_drafts_as_the_server_does(people):
    rng, drafts, expected = random.Random(1), [], []
    for state in [state for seed in range(8) for state in random_game(seed)[0][:-1]]:
        tiles = state.racks[state.turn] and random_tiles(state, rng)
        if not tiles:
            continue
        if rng.random() < 0.5:
            for tile in rng.choice([tiles[:1], tiles]):
                tile["row"] = (tile["row"] + 2) % len(state.board)
        laid = [((tile["row"], tile["col"]), tile["letter"]) for tile in tiles]
        if any(tile_at(state.board, at) for at, _ in laid) or len(dict(laid)) < len(laid):
            continue
        drafts.append([RULES.view(state, Viewer(None)), tiles])
        try:
            play = lay(state.equipment, state.board, laid)
            expected.append([play.score, *(word.text.upper() for word in play.words)])
        except Illegal as refusal:
            expected.append(str(refusal))
    page = people.visitor()
    page.goto("/rules/crossword")
    script = """async (drafts) => {
        const { assess } = await import("/static/games/crossword/scoring.js");
        const results = JSON.parse(drafts).map(([view, tiles]) => assess(view, tiles));
        return results.map(({ reason, score, words }) => reason ?? [score, ...words]);
    }"""
    assert page.evaluate(script, json.dumps(drafts)) == expected
    assert len({each for each in expected if isinstance(each, str)}) >= 4
