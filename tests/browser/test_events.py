import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_fits, button, game_id
from tests.support.clients import Client


@pytest.mark.postgres
def test_an_organiser_sends_one_link_presses_start_and_plays_too(people, server):
    owl, guest = people.member("Owl"), people.visitor(viewport=PHONE)
    owl.goto("/")
    button(owl, "Organise one").click()
    owl.get_by_label("Name", exact=True).fill("Night cup")
    owl.get_by_label("Rounds", exact=True).select_option("2")
    owl.get_by_label("Between rounds").select_option("")
    button(owl, "Get a link to send").click()
    button(owl, "Play too").click()
    link = owl.locator("[data-invite-url]").inner_text()
    code = link.rpartition("/")[2]
    guest.goto(link)
    guest.get_by_label("Your name").fill("Hare")
    guest.keyboard.press("Enter")
    others = [Client(server), Client(server)]
    for client in others:
        client.post(f"/events/{code}/join")
    for page in (owl, guest):
        expect(page.locator(".standings tr")).to_have_count(4)
    by_name = {client.name: client for client in (owl.client, *others)}

    def let_the_guest_win(number):
        for table in others[0].get(f"/events/{code}")["tables"]:
            if table["round"] == number:
                loser = next(name for name in table["players"] if name != "Hare")
                by_name[loser].act(table["game_id"], "resign")

    button(owl, "Start").click()
    first, _own = game_id(guest), game_id(owl)
    expect(guest.get_by_text("Round 1 of 2")).to_be_visible()
    let_the_guest_win(1)
    button(guest, "Stay here").click()
    expect(owl).to_have_url(link)  # Taken back, with no tap.

    # A phone that sleeps through the start of a round finds its table on waking.
    people.provoke("net::ERR_|WebSocket connection to")
    guest.context.set_offline(True)
    button(owl, "Start the next round").click()
    game_id(owl)
    guest.context.set_offline(False)
    expect(guest).not_to_have_url(re.compile(first))
    expect(guest.get_by_text("Round 2 of 2")).to_be_visible()

    let_the_guest_win(2)
    button(guest, "Back to the standings").click()
    expect(guest.locator(".podium li").first).to_contain_text("Hare")
    expect(guest.locator(".standings .is-me")).to_contain_text("Hare")
    assert_fits(guest)
    button(guest, "Cross table").click()
    expect(guest.locator(".is-me td a")).to_have_text(["1", "1"])


def test_a_league_is_ended_early_and_its_next_season_keeps_the_players(people, server):
    owl, hare = people.member("Owl"), people.member("Hare", viewport=PHONE)
    code = server.run(f"""
        from tests.support.events import started_event
        from tests.support.factories import User, UserFactory
        owl, hare = (User.objects.get(pk=pk) for pk in ({owl.client.id}, {hare.client.id}))
        field = [hare, *UserFactory.create_batch(2)]
        result = started_event(owl, field, format="league", title="Owls")[0].code
    """)
    owl.client.post(f"/events/{code}/end")
    owl.goto(f"/e/{code}")
    button(owl, "Next season").click()
    expect(owl.locator("h1")).to_have_text("Owls, season 2")
    hare.goto(f"/e/{code}")
    button(hare, "Next season").click()
    expect(hare).to_have_url(owl.url)
    expect(hare.get_by_text("You are in. You will hear when it begins.")).to_be_visible()
    assert_fits(hare)
