"""What a first visit fetches, and what a shared link or a home screen shows."""

import re

import pytest
import requests

from tests.support.browser import launch
from tests.support.clients import Client, open_lobby, start_game
from tests.support.whole_games import TABLES, play_on

FETCHED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .map(({ name, encodedBodySize }) => [name, encodedBodySize])"""
SHIFTED = """() => new Promise((done) => {
  const total = (list) => list.getEntries().reduce((sum, { value }) => sum + value, 0);
  new PerformanceObserver((list) => done(total(list)))
    .observe({ type: "layout-shift", buffered: true });
  setTimeout(() => done(0), 300);
})"""


@pytest.mark.parametrize("slug", TABLES)
def test_a_game_page_is_small_and_cached_and_does_not_jump(people, slug):
    page = people.member(locale="fr", viewport={"width": 360, "height": 740})
    count, options = TABLES[slug]
    clients = [page.client, *(Client(people.server) for _ in range(count - 1))]
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"/g/{start_game(clients, slug, options)}")
    page.wait_for_selector(".table[data-version]")
    assert page.evaluate(SHIFTED) < 0.1

    fetched = [each for each in page.evaluate(FETCHED) if "/fonts/" not in each[0]]
    assert all(url.startswith(people.server.url) for url, _size in fetched)
    assert 30_000 < sum(size for _url, size in fetched) < 100_000
    assets = [
        each
        for each in responses
        if each.request.resource_type not in ("document", "fetch", "manifest")
    ]
    for asset in assets:
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", asset.url)
        assert "immutable" in asset.headers["cache-control"]
    print(slug, sum(size for _url, size in fetched), "bytes")


def test_the_site_can_be_installed(browser, server):
    page = launch(browser.browser_type, is_whole=True).new_page()
    page.goto(server.url)
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["display"] == "kStandalone"
    for icon in manifest["manifest"]["icons"]:
        picture = page.request.get(icon["url"]).body()
        assert f"{int.from_bytes(picture[16:20])}x{int.from_bytes(picture[20:24])}" == icon["sizes"]
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # A test's browser profile is a private one.
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_invitations_and_replays_unfurl(server):
    clients = [Client(server), Client(server)]
    code = open_lobby(clients, "fiveletters", title='Tea & "words"')
    play_on(clients, game := start_game(clients))
    replay = server.run(
        f"from games.models import Game\nresult = Game.objects.get(pk={game!r}).permanent_url()"
    )
    for path, title, text, picture in [
        (
            f"/l/{code}",
            "Tea &amp; &quot;words&quot;",
            "invited to play Five Letters",
            "fiveletters",
        ),
        (replay, "Replay of PWUCA", clients[1].name, "pwuca"),
        ("/", "PWUCA", "Word games", "site"),
    ]:
        page = requests.get(server.url + path, timeout=30).text
        tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
        assert tags["title"] == title and text in tags["description"]
        assert f"/{picture}/picture." in tags["image"]
        assert requests.get(tags["image"], timeout=30).headers["Content-Type"] == "image/jpeg"
