from playwright.sync_api import expect

from tests.support.clients import Client, open_lobby, start_game


def test_a_notice_arrives_on_an_open_page_as_a_link(people):
    page, other = people.member(), people.member()
    code = open_lobby([page.client, other.client])
    with page.expect_websocket(lambda ws: "/ws/lobbies/" in ws.url) as opened:
        page.goto(f"/l/{code}")
    opened.value.wait_for_event("framereceived")
    people.server.run(f"""
        from accounts.models import User
        from accounts.notices import notify_with_link
        notify_with_link(User.objects.get(pk={page.client.id}), "/history", "Your games await.")
        result = None
    """)
    # With no Redis, that process cannot reach the socket, but the server's own mute does.
    moderator = Client(people.server, is_staff=True, is_superuser=True)
    moderator.submit(f"/admin/accounts/user/{page.client.id}/act/", do="mute", reason="Hush")
    link = page.locator("#notices").get_by_role("link", name="Your games await.")
    expect(link).to_be_visible()
    link.click()
    page.wait_for_url("**/history")
    expect(link).to_have_attribute("href", "/history")


def test_an_open_page_loses_an_annulled_win_and_a_lifted_mute(people):
    page, loser = people.member(), Client(people.server)
    moderator = Client(people.server, is_staff=True, is_superuser=True)
    game = start_game([page.client, loser], rated=True)
    page.goto(f"/g/{game}")
    loser.act(game, "resign")
    status, notices = page.locator(".table [data-status]"), page.locator("#notices")
    expect(status).to_have_text("You win!")
    person = f"/admin/accounts/user/{page.client.id}/act/"
    moderator.submit(person, do="mute", reason="Hush")
    expect(notices).to_contain_text("You are muted")
    moderator.submit(person, do="lift", reason="Sorry")
    expect(notices).not_to_contain_text("You are muted")

    moderator.submit(f"/admin/games/game/{game}/act/", do="annul", reason="Arranged")
    annulled = "A moderator annulled this game, so it has no result."
    expect(status).to_have_text(annulled)
    notices.get_by_role("link", name="annulled your game of PWUCA").click()
    page.wait_for_url("**/replay/*")
    expect(status).to_have_text(annulled)
    expect(page.locator(".is-winner")).to_have_count(0)
