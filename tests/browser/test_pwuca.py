import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    MOVING,
    OUTAGE,
    PHONE,
    assert_fits,
    at_version,
    button,
    game_id,
    status,
)
from tests.support.clients import Client, start_game
from tests.support.pwuca import on_turn, spell, version
from tests.support.server import PASSWORD, unique


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    button(page.locator("main"), "Sign up").click()


@pytest.mark.postgres
def test_two_people_go_from_sign_up_to_a_winner_to_their_history(people, server):
    people.defaults = MOVING
    server.define("haste", "Hurry, as a stand-in puts it.")
    host, friend = pages = [people.visitor(), people.visitor(viewport=PHONE)]
    names = {host: unique("host"), friend: unique("friend")}

    host.goto("/")
    button(host, "Start a game night").click()
    host.get_by_label("Username").fill("Two Words")
    expect(host.locator("[name=username]:invalid")).to_be_visible()
    sign_up(host, names[host])
    host.get_by_label("Letters until you are out").select_option("2")
    button(host, "Open the lobby").click()
    expect(host.get_by_text("Waiting for 1 more player.")).to_be_visible()

    friend.goto(host.locator("[data-invite-url]").inner_text())
    button(friend.locator("main"), "Sign up").click()
    sign_up(friend, names[friend])
    button(friend, "Join").click()
    expect(friend.get_by_text("Waiting for the host to start.")).to_be_visible()
    assert_fits(friend)
    button(host, "Start PWUCA").click()
    assert game_id(host) == game_id(friend)
    button(friend, "Rules").click()
    expect(friend.get_by_text("If they say AWKWARD")).to_be_visible()
    friend.keyboard.press("Escape")

    spell(pages, "ste", by="taps")
    defender = spell(pages, "a", "left")
    [loser] = [page for page in pages if page is not defender]
    expect(host.locator("[data-fragment]")).to_have_text("aste")
    expect(status(loser)).to_have_text("Your turn")
    button(loser, "Challenge!").click()
    answer = defender.get_by_label("with ASTE in it")
    answer.fill("hast")
    answer.press("Enter")
    expect(defender.locator("[data-error]")).to_contain_text("must contain ASTE")
    answer.fill("haste")
    answer.press("Enter")
    for page in pages:
        ending = page.locator("[data-ending]")
        told = "You take the P." if page is loser else f"{names[loser]} takes the letter P."
        expect(ending).to_contain_text(told)
        expect(ending.locator(".tiles")).to_have_text("haste")
        expect(page.locator("[data-meaning]")).to_contain_text("Hurry, as a stand-in puts it.")
        expect(page.locator("[data-meaning]").get_by_text("CC BY-SA")).to_be_visible()
    assert_fits(friend)

    assert spell(pages, "cats") is loser
    expect(status(defender)).to_have_text("You win!")
    expect(status(loser)).to_have_text(f"You lost to {names[defender]}")

    for page, result in [(defender, "Won"), (loser, "Lost")]:
        button(page, "History").click()
        expect(page.locator(".list .pill")).to_have_text(result)
        page.locator(".list a").click()
        expect(page.locator(".moves-heading")).to_have_text(["Round 1", "Round 2"])
        assert_fits(page)
    friend.locator(".moves").get_by_role("link", name="HASTE").click()
    expect(friend.locator("#word-dialog")).to_contain_text("everyday, standard and full")


def test_three_play_at_one_keyboard_with_no_account(people):
    people.defaults = MOVING
    page = people.visitor(viewport=PHONE)
    page.goto("/")
    assert_fits(page)
    button(page.locator("main"), "PWUCA").click()
    button(page, "One keyboard").click()
    for number, name in enumerate(["Owl", "Hare", "Fox"], 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Letters until you are out").select_option("1")
    button(page, "Play").click()

    spell([page], "ook")
    page.reload()
    expect(page.locator("[data-fragment]")).to_have_text("ook")
    first, second, third = page.locator(".player bdi").all_inner_texts()
    page.keyboard.press("?")
    expect(page.locator("#question [data-answers] button")).to_have_text([first, second])
    button(page.locator("#question"), second).click()
    expect(status(page)).to_have_text(f"{third} must name a word")
    button(page, "Concede").click()
    button(page.locator("#question"), "Concede").click()
    expect(page.locator("[data-ending]")).to_contain_text("BOOK would have worked.")

    button(page, "Rules").click()
    expect(page.locator("#rules")).to_contain_text("CAT is safe")
    page.keyboard.press("Escape")
    spell([page], "cats")
    expect(status(page)).to_have_text(f"{second} wins!")
    finished = game_id(page)
    button(page, "Play again").click()
    at_version(0, page)
    assert game_id(page) != finished


def test_the_long_name_of_someone_who_is_out_does_not_widen_a_phones_page(people, server):
    page, rival = people.member(viewport=PHONE), Client(server, "WWWWWWWWWWWWWWWW")
    game = start_game([page.client, rival])
    rival.act(game, "resign")
    page.goto(f"/g/{game}")
    at_version(1, page)
    assert_fits(page)


def test_a_phone_that_slept_drops_its_dead_socket_and_catches_up(people, server):
    page, rival = people.member(), Client(server)
    # A socket that looks open and hears nothing, as after a sleep. Later ones are left alone.
    page.add_init_script("""
        const Real = WebSocket;
        window.WebSocket = class extends Real {
            constructor(url) {
                super(url);
                if (!url.includes("/games/")) return;
                window.first ??= this;
                this.addEventListener("message", (event) => {
                    if (this.isDead) event.stopImmediatePropagation();
                });
            }
        };
    """)
    game = start_game([page.client, rival])
    page.goto(f"/g/{game}")
    page.wait_for_selector(".player .dot")
    page.evaluate("first.isDead = true")
    rival.act(game, "resign")
    assert version(page) == 0
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(status(page)).to_have_text("You win!")


def test_a_restart_a_reload_and_a_second_tab_return_to_the_same_position(people, own_server):
    server = own_server()
    pages = [people.member(server=server) for _ in range(2)]
    game = start_game([page.client for page in pages])
    for page in pages:
        page.goto(f"/g/{game}")
    spell(pages, "st")

    people.provoke(OUTAGE)
    server.kill()
    mover = on_turn(pages)
    expect(mover.locator("#offline")).to_be_visible()
    mover.keyboard.press("e")
    mover.keyboard.press("ArrowRight")
    # The page goes before the server is back, so only what it stored can deliver the move.
    mover.goto("about:blank")
    server.start()
    mover.goto(f"/g/{game}")

    second_tab = mover.context.new_page()
    second_tab.goto(f"/g/{game}")
    for page in [*pages, second_tab]:
        expect(page.locator("[data-fragment]")).to_have_text("ste")
        expect(page.locator("#offline")).to_be_hidden()
        expect(page.locator("[data-move]")).to_have_count(3)
        assert version(page) == 3


def test_the_keys_stay_put_from_one_round_to_the_next(people, server):
    server.define("cats", "Small furry animals that are kept as pets, and hunt mice at night.")
    pages = [people.member(viewport=PHONE, reduced_motion="reduce") for _ in range(2)]
    game = start_game([page.client for page in pages])
    for page in pages:
        page.goto(f"/g/{game}")
    tops = set()
    for letter in "catsd":
        spell(pages, letter, by="taps")
        tops |= {page.locator(".keys").evaluate("keys => keys.offsetTop") for page in pages}
        if letter == "s":
            expect(pages[0].locator(".definition")).to_contain_text("furry")
            expect(button(pages[0].locator("[data-ending]"), "Appeal")).to_be_in_viewport(ratio=1)
    expect(pages[0].locator("[data-ending]")).to_contain_text("take")
    assert len(tops) == 1
