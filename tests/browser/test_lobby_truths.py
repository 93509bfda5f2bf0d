"""Members find their table, keep their rights, and are told what is so."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import OUTAGE, PHONE, assert_fits, at_version, button, game_id, status
from tests.support.clients import Client, open_lobby, start_game
from tests.support.server import unique
from tests.support.whole_games import TABLES


def press_in_menu(page, name):
    page.locator("#lobby-menu-summary").click()
    button(page, name).click()
    button(page.locator("#question"), name).click()


def member_id(client):
    return client.server.run(
        f"from lobbies.models import Member\nresult = Member.objects.get(user={client.id}).pk"
    )


def test_a_member_finds_the_table_from_any_page_and_after_a_new_link(people, server):
    people.provoke(f"{OUTAGE}|status of 404")
    host, phone, reader = people.member(), people.member(viewport=PHONE), people.member()
    code = open_lobby([host.client, phone.client, reader.client])
    reader.goto("/")
    reader.get_by_label("Lobby code").fill(f"{server.url}/l/{code}?fbclid=x")
    reader.keyboard.press("Enter")
    button(reader, "How to play").click()
    reader.set_viewport_size(PHONE)
    reader.locator("footer").scroll_into_view_if_needed()

    # The phone's sockets reach the server only once it has woken.
    awake = []
    phone.route_web_socket("**/ws/**", lambda ws: ws.connect_to_server() if awake else None)
    phone.goto(f"/l/{code}")
    game = host.client.post(f"/lobbies/{code}/start")["game_id"]
    expect(button(reader, "Go to the table")).to_be_in_viewport()
    assert_fits(reader)
    assert server.run(f"""
        from games.models import Seat
        result = Seat.objects.get(user={reader.client.id}).seen_at is None
    """)
    host.goto(f"/g/{game}")
    press_in_menu(host, "Change the link")
    expect(host.locator("[data-region=heading] .pill")).not_to_have_text(code)
    assert game_id(host) == game
    awake.append(True)
    button(reader, "Go to the table").click()
    assert game_id(reader) == game
    assert not reader.locator("script[src*=calls]").count()

    stranger = people.visitor(viewport=PHONE)
    stranger.goto(f"/l/{code}")
    expect(stranger.get_by_text("No lobby has that code")).to_be_visible()
    watch_url = reader.evaluate("JSON.parse(document.getElementById('page-data').text).watch_url")
    for link in (f"/g/{game}", watch_url):
        stranger.goto(link)
        stranger.get_by_text("I play as a guest").click()
        expect(stranger.get_by_text("ask the host for your seat")).to_be_visible()
        expect(button(stranger.locator("main"), "Sign in")).to_have_attribute(
            "href", re.compile(f"next=%2Fg%2F{game}")
        )
    assert game_id(phone) == game


@pytest.mark.parametrize("slug", TABLES)
def test_the_log_names_a_stand_in_and_does_not_say_that_someone_removed_left(people, slug):
    page = people.member()
    count, options = TABLES[slug]
    others = [Client(people.server) for _ in range(max(count, 3) - 1)]
    code = open_lobby([others[0], page.client, *others[1:]], slug, options)
    game = others[0].post(f"/lobbies/{code}/start")["game_id"]
    people.server.run(f"""
        from datetime import timedelta
        from lobbies import upkeep
        from lobbies.models import Lobby, timezone
        lobby = Lobby.objects.get(code={code!r})
        lobby.members.filter(user=lobby.host).update(seen_at=timezone.now() - timedelta(minutes=2))
        lobby.members.filter(user={page.client.id}).update(seen_at=timezone.now())
        upkeep.review_stand_in(lobby)
    """)
    page.client.submit(f"/l/{code}/do/remove", member=member_id(others[-1]))
    page.goto(f"/g/{game}")
    expect(page.locator("[data-move]", has_text=others[-1].name).last).to_have_text(
        f"{page.client.name}, standing in, removed {others[-1].name}."
    )
    if slug == "fiveletters":
        expect(page.locator(".is-out").get_by_role("img", name="Did not finish")).to_be_visible()


def test_a_removal_is_told_and_undone_and_leaving_says_what_it_costs(people, server):
    host, removed, third = people.member(), people.member(), Client(server)
    code = open_lobby([host.client, removed.client, third])
    game = host.client.post(f"/lobbies/{code}/start")["game_id"]
    host.client.submit(f"/l/{code}/do/remove", member=member_id(removed.client))
    host.client.submit(f"/l/{code}/do/lock")
    for path in ("/", "/history"):
        removed.goto(path)
        assert not removed.locator(f"a[href*='{game}']").count()
    expect(removed.get_by_text("You were removed")).to_be_visible()
    host.goto(f"/l/{code}")
    button(host, "Let back in").click()
    expect(host.locator("[data-member]")).to_have_count(3)
    removed.goto(f"/g/{game}")
    expect(removed.locator("#notices")).to_contain_text("let you back")
    expect(removed.locator("[data-moves]")).to_contain_text("The host removed")

    host.locator("#lobby-menu-summary").click()
    button(host, "Leave").click()
    expect(host.locator("#question")).to_contain_text("no longer be the host. The lobby is locked")
    removed.goto(f"/l/{open_lobby([removed.client])}")
    removed.locator("#lobby-menu-summary").click()
    button(removed, "Leave").click()
    expect(removed.locator("#question")).to_contain_text("close for good")


def test_a_slow_player_gets_days_and_a_vote_is_recounted_when_a_voter_goes(people, server):
    page, absent, other = people.member(), Client(server), Client(server)
    clients = [page.client, absent, other]
    game = start_game(clients, "crossword")
    while (turn := absent.get(f"/games/{game}")["waiting_on"][0]) != 1:
        clients[turn].act(game, "pass")
    edit = f"from games.models import *\ngame = Game.objects.get(pk={game!r})\n"
    server.run(
        edit + "game.turn_started_at = game.started_at = timezone.now() - timedelta(hours=9)\n"
        "game.save()"
    )
    page.goto(f"/g/{game}")
    button(page, f"Give {absent.name} 3 days").click()
    expect(page.locator("[data-absence]")).to_contain_text("Hours left: 72")
    server.run(edit + "game.warning['ends_at'] = 0\ngame.revision += 1\ngame.save()")
    with other.socket(f"/ws/games/{game}") as table:
        table.next("snapshot")
        button(page, "Skip their turn").click()
        expect(page.locator("[data-absence]")).to_contain_text("You have voted")
        other.act(game, "resign")
        expect(status(page)).to_contain_text("Your turn")


def test_the_big_screen_and_the_scoreboard_follow_the_lobby(people, server):
    host, screen, gone = people.member(), people.visitor(), Client(server)
    code = open_lobby([host.client])
    host.client.post(f"/lobbies/{code}/bots", {"level": 1})
    game = host.client.post(f"/lobbies/{code}/start")["game_id"]
    bot = host.client.act(game, "resign")["seats"][1]["name"]
    screen.goto(f"/l/{code}/screen")
    expect(status(screen)).to_contain_text("wins!")
    expect(screen.locator("[data-region=scoreboard] tbody tr").first).to_have_text(f"{bot}11")
    gone.post(f"/lobbies/{code}/join")
    expect(screen.locator("[data-region=people]")).to_contain_text(gone.name)
    host.client.submit(f"/l/{code}/do/switch", game="crossword")
    host.client.submit(f"/l/{code}/do/lock")
    expect(screen.locator("h1")).to_have_text("Next: Crossword Builder")
    expect(screen.get_by_text("Locked: nobody new can join")).to_be_visible()
    expect(screen.locator(".qr").or_(screen.get_by_text("Scan the code"))).to_have_count(0)

    server.run(f"""
        from lobbies.models import *
        from pwuca_core.presence import PRESENCE
        Member.objects.filter(user={gone.id}).update(seen_at=timezone.now() - PRESENCE)
    """)
    host.goto(f"/l/{code}")
    expect(host.get_by_text(f"Away, but will be dealt in: {gone.name}")).to_be_visible()
    button(host, "Start without them").click()
    assert gone.name not in str(host.client.get(f"/games/{game_id(host)}")["seats"])
    expect(screen.locator(".table")).to_have_attribute("data-game", "crossword")


def test_a_player_chooses_the_topic_when_the_host_sits_out(people, server):
    host, page = Client(server), people.member()
    code = open_lobby([host, page.client, Client(server)], "wheel")
    host.submit(f"/l/{code}/do/sit-out", member=member_id(host))
    page.goto(f"/g/{host.post(f'/lobbies/{code}/start')['game_id']}")
    page.get_by_label("Topic", exact=True).select_option("weather")
    expect(page.locator("[data-moves]")).to_contain_text("Weather")


def test_a_guest_is_promised_no_rated_seat_and_is_told_apart_from_an_account(people, server):
    host, rival, guest = Client(server), Client(server), people.visitor()
    code = open_lobby([host, rival], rated=True)
    host.post(f"/lobbies/{code}/start")
    name = unique("Owl")
    guest.goto(f"/l/{code}")
    expect(guest.get_by_text("get a seat in the next")).to_have_count(0)
    guest.get_by_label("Your name").fill(name)
    button(guest, "Join").click()
    at_version(0, guest)
    expect(guest.locator("[data-region=place-in-line]")).to_contain_text("guests can only watch")
    token = server.run(f"""
        from tests.support.factories import signed_in_account
        result = signed_in_account({name!r})["token"]
    """)
    assert Client.with_token(server, token).post(f"/lobbies/{code}/join")["watching"] == [
        f"{name} 2"
    ]
    expect(guest.locator("#notices")).to_contain_text(f"so you are {name} 2.")
