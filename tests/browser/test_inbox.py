"""The inbox on a page, and the real service worker."""

import json

from playwright.sync_api import expect

from tests.support.browser import PHONE, People, assert_fits, button, launch
from tests.support.clients import Client, start_game
from tests.support.processes import wait_until
from tests.support.push_service import PushService

# The one part that would call the browser maker's own service.
SUBSCRIBE = """(() => {
  const given = %s;
  PushManager.prototype.subscribe = async () => given;
})()"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => [title, body, data])"""
KEPT = """async () => (await (await caches.open("offline")).keys())
  .map(({ url }) => new URL(url).pathname).filter((path) => !path.endsWith(".css"))"""


def slow_game_waiting_for(client, rival):
    game = start_game([client, rival], turn_seconds=86400)
    if rival.get(f"/games/{game}")["waiting_on"] == [1]:
        rival.act(game, "letter", letter="x")
    return game


def test_the_header_counts_and_next_game_leads_on(people, server):
    page, rival = people.member(viewport=PHONE), Client(server)
    page.goto("/inbox")
    games = [slow_game_waiting_for(page.client, rival) for _ in range(2)]
    expect(page.locator("#bell")).to_have_accessible_name("Inbox, 2 games wait for you")
    expect(page.locator("#inbox [data-waiting]")).to_have_count(2)
    assert_fits(page)

    page.add_init_script("AudioContext = class { async resume() { window.isAwake = true; } }")
    page.goto(f"/g/{games[0]}")
    page.wait_for_selector(".table[data-version]")
    page.dispatch_event("main", "touchend")
    assert page.evaluate("window.isAwake")
    page.evaluate("localStorage.sound = false")
    expect(button(page, "Next game")).to_be_hidden()
    page.client.act(games[0], "letter", letter="q")
    expect(page.locator("#bell")).to_have_text("1")
    assert_fits(page)
    button(page, "Next game").click()
    page.wait_for_url(f"**/g/{games[1]}")

    expect(page.locator("#bell")).to_have_text("1")
    page.client.act(games[0], "resign")
    page.get_by_role("link", name="You lost at PWUCA").click()
    page.wait_for_url(f"**/g/{games[0]}")
    expect(page.locator("#bell")).to_have_accessible_name("Inbox, 1 game waits for you")


def test_a_turn_reaches_a_closed_tab_and_an_outage_shows_a_page(browser, own_server, request):
    service = PushService()
    request.addfinalizer(service.close)
    server = own_server(PWUCA_PUSH_HOSTS=service.host)
    whole = launch(browser.browser_type, is_whole=True)
    request.addfinalizer(whole.close)
    people = People(whole, server, service_workers="allow", permissions=["notifications"])
    page, rival = people.member(viewport=PHONE, color_scheme="dark"), Client(server)
    subscription = service.subscribe(rival.get("/push/key")["key"])
    page.add_init_script(SUBSCRIBE % json.dumps(subscription))
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    devtools.send("ServiceWorker.enable")

    game = slow_game_waiting_for(page.client, rival)
    page.goto(f"/g/{game}")
    page.wait_for_selector(".table[data-version]")
    page.client.act(game, "letter", letter="q")
    button(page, "Notify me").click()
    expect(page.get_by_text("Notifications are on.")).to_be_visible()
    page.goto("/me/notifications")
    button(page, "Send a test").click()
    page.wait_for_selector(".toast")
    assert wait_until(lambda: service.received)[0].message["kind"] == "test"

    page.goto("/offline")  # It has no socket, so nobody is looking.
    rival.act(game, "letter", letter="z")
    [push] = wait_until(lambda: service.received[1:])
    for _twice in range(2):
        to = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(push.message)})
    shown = wait_until(lambda: page.evaluate(SHOWN))
    assert shown == [["Your turn in PWUCA", rival.name, f"/g/{game}"]]
    assert page.evaluate(KEPT) == ["/offline"] and people.errors == []

    server.kill()
    page.goto(f"/g/{game}")
    expect(page.get_by_role("heading")).to_have_text("No connection")
    assert page.client.name not in page.content()
