import re
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import PHONE, at_version, button, game_id
from tests.support.clients import open_lobby
from tests.support.provider import Provider
from tests.support.server import PASSWORD


def authorise(page, sub):
    page.get_by_placeholder("sub").fill(sub)
    page.keyboard.press("Enter")


def test_a_guest_signs_on_mid_game_and_a_player_links_their_account(people, own_server):
    with closing(Provider()) as provider:
        server = own_server(**provider.env)
        people.provoke(f"cdn\\.|{provider.url}/")  # The provider's own styles and icon.
        guest, host = people.visitor(server, viewport=PHONE), people.member("Hare", server)
        code = open_lobby([host.client])
        guest.goto(f"/l/{code}")
        guest.get_by_label("Your name").fill("Night Owl")
        guest.keyboard.press("Enter")
        expect(guest.get_by_label("Your name")).to_have_count(0)
        game = host.client.post(f"/lobbies/{code}/start")["game_id"]
        assert game_id(guest) == game

        guest.goto(f"/accounts/login/?next=/g/{game}")
        button(guest, "Sign in with Club ID").click()
        provider.knows("owl", email="owl@club.example")
        authorise(guest, "owl")
        expect(guest.get_by_label("Your name")).to_have_value("Night_Owl")
        guest.locator("main").get_by_role("button", name="Sign up").click()
        at_version(0, guest)
        assert "Night_Owl" in str(host.client.get(f"/games/{game}"))

        host.goto("/me")
        button(host, "Link to Club ID").click()
        authorise(host, "hare")
        host.get_by_label("Password").fill(PASSWORD)
        host.keyboard.press("Enter")
        expect(host.get_by_text("Linked to Club ID as hare.")).to_be_visible()

        host.goto(re.search(r"/setup/\S+", server.log)[0])
        button(host, "Become the admin").click()
        expect(host.get_by_text("The provider answers.")).to_be_visible()
