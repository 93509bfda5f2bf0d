import time

from playwright.sync_api import expect

from tests.support.browser import OUTAGE, PHONE, assert_fits, at_version, button, game_id, status
from tests.support.clients import Client, open_lobby, start_game
from tests.support.processes import wait_until
from tests.support.pwuca import on_turn, spell
from tests.support.server import unique


def say(page, text):
    page.get_by_label("Message").fill(text)
    button(page, "Send").click()


def lose_a_round(pages):
    loser = spell(pages, "cats")
    expect(status(loser)).to_contain_text("You lost to")
    return loser


def seconds_shown(page):
    minutes, seconds = page.locator("[data-clock]:visible").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_an_evening_with_a_guest_a_spectator_a_host_who_leaves_and_a_rematch(people, server):
    host, spectator, guest = (
        people.member("host"),
        people.member("watcher"),
        people.visitor(viewport=PHONE),
    )
    code = open_lobby([host.client], options={"penalty_letters": 1})
    guest_name = unique("Guest ")
    for page in (host, guest, spectator):
        page.goto(f"/l/{code}")
    button(spectator, "Just watch").click()
    expect(host.locator(".dot.is-here")).to_have_count(2)  # The first to come will stand in.
    guest.get_by_label("Your name").fill(guest_name)
    guest.keyboard.press("Enter")
    expect(host.locator(".dot.is-here")).to_have_count(3)
    screen = host.context.new_page()
    screen.goto(f"/l/{code}/screen")

    say(guest, "<b>Evening</b> all")
    expect(host.locator(".messages")).to_contain_text("<b>Evening</b> all")
    button(host, "Start PWUCA").click()
    first_game = game_id(guest)
    assert game_id(spectator) == game_id(host) == first_game
    expect(spectator.locator(".messages")).to_contain_text("Evening")
    expect(spectator.get_by_text("You are watching.")).to_be_visible()
    spell([host, guest], "c")
    assert "Your turn" in on_turn([host, guest]).title()
    for page in (spectator, screen):
        expect(page.locator("[data-fragment]")).to_have_text("c")
        expect(page.locator("[data-controls]")).to_be_hidden()
        page.keyboard.press("x")
        page.keyboard.press("ArrowLeft")
    expect(screen.locator(".code")).to_have_text(code)
    spell([host, guest], "ats")
    expect(screen.locator("[data-region=scoreboard] tbody tr")).to_have_count(2)

    button(host, "Rematch").click()
    for page in (host, guest, spectator):
        page.wait_for_url(lambda url: "/g/" in url and first_game not in url)
    lose_a_round([host, guest])
    assert_fits(guest)

    expect(guest.locator(".player .dot.is-here")).to_have_count(1)
    host.context.close()
    expect(guest.locator(".player .dot:not(.is-here)")).to_have_count(1, timeout=40_000)
    server.run(f"""
        from datetime import timedelta
        from django.db.models import F
        from lobbies.models import Member
        host = Member.objects.filter(user={host.client.id})
        host.update(seen_at=F("seen_at") - timedelta(minutes=1))
    """)
    button(spectator, "Switch game").click()
    expect(spectator.locator(f'[data-member="{spectator.client.name}"]')).to_contain_text(
        "Standing in"
    )
    button(spectator, "Deal me in").click()
    spectator.get_by_label(f"More about {host.client.name}").click()
    expect(button(spectator, "Remove")).to_be_hidden()
    button(spectator.locator("details[open]"), "Sit out").click()
    expect(spectator.locator("[data-region=people] .row .pill")).to_have_text("2 / 8")
    second_game = game_id(guest)
    button(spectator, "Rematch").click()
    guest.wait_for_url(lambda url: second_game not in url)
    game_id(spectator)
    lose_a_round([spectator, guest])
    expect(
        guest.locator("[data-region=scoreboard] tr", has_text=guest_name).locator("td").nth(1)
    ).to_have_text("3")

    with host.client.cookie_socket(f"/ws/lobbies/{code}"):
        expect(spectator.get_by_text("Waiting for the host to start.")).to_be_visible()


def test_a_clock_is_right_on_a_wrong_device_and_stops_while_the_server_is_down(people, own_server):
    server = own_server()
    page = people.member(server=server)
    page.clock.install(time="2001-01-01")
    game = start_game([page.client, Client(server)], turn_seconds=120)
    page.goto(f"/g/{game}")
    assert 90 < seconds_shown(page) <= 120

    people.provoke(OUTAGE)
    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    # As if it had been down for ten minutes.
    server.run("""
        from datetime import timedelta
        from django.db.models import F
        from games.models import Game, Pulse
        gap = timedelta(minutes=10)
        Game.objects.update(deadline=F("deadline") - gap)
        Game.objects.update(turn_started_at=F("turn_started_at") - gap)
        Pulse.objects.update(at=F("at") - gap)
    """)
    server.start()
    expect(page.locator("#offline")).to_be_hidden()
    now = page.client.get(f"/games/{game}")
    assert (now["version"], now["view"]["penalties"]) == (0, ["", ""])
    left = now["clock"]["deadline"] - time.time()
    assert 60 < left < 121
    wait_until(lambda: abs(now["clock"]["deadline"] - time.time() - seconds_shown(page)) < 2)

    server.run(
        "from games.models import Game, timezone\nGame.objects.update(deadline=timezone.now())"
    )
    expect(page.locator("[data-ending]")).to_contain_text("ran out of time")


def test_members_follow_a_new_link_and_someone_removed_is_told(people):
    people.provoke("(status of|code:) 40[34]")
    host, friend = people.member(), people.member()
    code = open_lobby([host.client, friend.client])
    for page in (host, friend):
        page.goto(f"/l/{code}")
    expect(friend.locator(".dot.is-here")).to_have_count(2)
    host.locator("#lobby-menu-summary").click()
    button(host, "Change the link").click()
    button(host.locator("#question"), "Change the link").click()
    host.wait_for_url(lambda url: code not in url)
    expect(friend.locator("p.code")).to_have_text(host.url[-6:])

    host.client.submit(
        f"/l/{host.url[-6:]}/do/remove",
        member=friend.client.server.run(f"""
        from lobbies.models import Member
        result = Member.objects.get(user={friend.client.id}).pk
    """),
    )
    expect(friend.get_by_text("The host has closed this lobby to you.")).to_be_visible()


def test_the_host_pauses_resumes_and_switches_game_from_the_table(people, server):
    host, friend = people.member(), Client(server)
    game = start_game([host.client, friend])
    host.goto(f"/g/{game}")
    at_version(0, host)
    host.locator("#lobby-menu-summary").click()
    button(host, "Pause the game").click()
    expect(status(host)).to_have_text("Paused by the host")
    button(host.locator(".next-game"), "Resume the game").click()
    at_version(2, host)
    friend.act(game, "resign")
    host.set_viewport_size(PHONE)
    button(host, "Switch game").click()
    expect(button(host, "Five Letters")).to_be_in_viewport(ratio=1)
    button(host, "Five Letters").click()
    expect(button(host, "Start Five Letters")).to_be_in_viewport(ratio=1)
    button(host, "Start Five Letters").click()
    expect(host.locator(".table")).to_have_attribute("data-game", "fiveletters")


def test_a_table_goes_on_without_an_absent_player(people, server):
    page, absent = people.member(), Client(server)
    game = start_game([page.client, absent])
    if page.client.get(f"/games/{game}")["waiting_on"] == [0]:
        page.client.act(game, "letter", letter="a")
    edit = f"from games.models import *\ngame = Game.objects.get(pk={game!r})\n"
    server.run(edit + "game.turn_started_at -= timedelta(minutes=1)\ngame.save()")
    page.goto(f"/g/{game}")
    offer = button(page, f"Give {absent.name} 30 seconds")
    expect(offer).to_be_visible()
    box = offer.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".board").bounding_box()["y"]
    offer.click()
    expect(page.locator("[data-absence]")).to_contain_text("has been warned")
    server.run(edit + "game.warning['ends_at'] -= 30\ngame.revision += 1\ngame.save()")
    button(page, "Drop them").click()
    expect(status(page)).to_have_text("You win!")


NOTE_ALERTS = """
    window.alerts = [];
    OscillatorNode.prototype.start = () => alerts.push("tone");
    OscillatorNode.prototype.stop = () => {};
"""


def test_turn_alerts_can_be_chosen_and_closing_a_second_tab_changes_nothing(people, server):
    page, rival = people.member(), Client(server)
    page.add_init_script(NOTE_ALERTS)
    game = start_game([page.client, rival])
    page.goto(f"/g/{game}")
    other_tab = page.context.new_page()
    other_tab.goto(f"/g/{game}")
    at_version(0, page, other_tab)
    other_tab.close()

    def alerts_after_a_round(*switches):
        for name in switches:
            page.locator("header summary").click()
            button(page, name).click()
        if rival.get(f"/games/{game}")["waiting_on"] == [0]:
            page.client.act(game, "letter", letter="q")
        at_version(rival.act(game, "letter", letter="q")["version"], page)
        return page.evaluate("alerts.splice(0)")

    page.get_by_role("heading", name="Moves").click()
    assert alerts_after_a_round()[-3:] == ["tone"] * 3  # The letter's, and the chime's two.
    assert alerts_after_a_round("Sounds") == []


def test_a_replay_steps_by_keys_slider_and_link(people, server):
    clients = [Client(server), Client(server)]
    game = start_game(clients, public=True)
    order = clients[0].get(f"/games/{game}")["view"]["order"]
    for index, letter in enumerate("owl"):
        clients[order[index % 2]].act(game, "letter", letter=letter)
    clients[0].act(game, "resign")
    page = people.visitor(viewport=PHONE)
    page.goto(f"/g/{game}/replay#2")
    fragment = page.locator("[data-fragment]")
    expect(fragment).to_have_text("ow")
    page.keyboard.press("ArrowRight")
    expect(fragment).to_have_text("owl")
    assert "/replay/" in page.url and page.url.endswith("#3")
    page.get_by_role("slider").fill("1")
    expect(fragment).to_have_text("o")
    button(page, "Last move").click()
    expect(status(page)).to_have_text(f"{clients[1].name} wins!")


def test_the_lobby_form_shows_what_a_public_lobby_preselects_and_keeps_the_hosts_choice(people):
    page = people.member()
    page.goto("/lobbies/new?game=crossword")
    menu = page.locator("#id_option-dictionary")
    expect(menu).to_have_value("permissive")
    page.get_by_label("Public").check()
    expect(menu).to_have_value("checked")
    menu.select_option("permissive")
    button(page, "Open the lobby").click()
    expect(page.locator("[data-region=game]")).to_contain_text("Permissive")


def test_the_public_list_is_live_and_the_theme_is_kept(people, server):
    page, host, title = people.visitor(), Client(server), unique("Table ")
    page.goto("/")
    code = open_lobby([host], title=title, public=True)
    expect(page.get_by_text(title)).to_be_visible()
    host.post(f"/lobbies/{code}/leave")
    expect(page.get_by_text(title)).to_be_hidden()
    button(page, "Dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 16, 41)")


def test_a_word_is_appealed_from_its_verdict_and_a_moderator_answers(people, server):
    pages = [people.member(), people.member()]
    game = start_game([page.client for page in pages])
    for page in pages:
        page.goto(f"/g/{game}")
    loser = spell(pages, "esse")
    button(loser, "Appeal").click()
    button(loser, "It should not count").click()
    expect(loser.get_by_text("A moderator will look at it.")).to_be_visible()

    admin = people.member(fields={"is_staff": True, "is_superuser": True})
    admin.goto("/admin/")
    button(admin, "ESSE").click()
    button(admin, "Deny: it does not count as a word").click()
    expect(loser.locator("#notices")).to_contain_text("ESSE does not count")


def test_on_a_lan_links_carry_its_address_and_play_needs_no_secure_context(people, own_server):
    server = own_server(["--lan"])
    lan_url = server.log.split("The room can join at ")[1].split()[0]
    assert "█" in server.log or "\x1b[" in server.log
    host = people.member(server=server)
    code = open_lobby([host.client])
    host.goto(f"/l/{code}")
    expect(host.locator("[data-invite-url]")).to_have_text(f"{lan_url}l/{code}")

    guest = people.visitor(base_url=f"http://party.test:{server.port}")
    guest.goto(f"/l/{code}")
    assert not guest.evaluate("isSecureContext")
    guest.get_by_label("Your name").fill("Owl")
    button(guest, "Join").click()
    button(guest, "Copy the link").click()
    expect(guest.get_by_text("Copied.")).to_be_visible()
    button(host, "Start PWUCA").click()
    assert game_id(guest) == game_id(host)
    spell([host, guest], "ow")
    at_version(2, host, guest)
