"""People in a real browser."""

import re

from playwright.sync_api import expect

from tests.support.clients import Client
from tests.support.processes import require_program

PHONE = {"width": 320, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
"""A phone on its side, and a desktop at 200% zoom."""
DESKTOP = {"width": 1280, "height": 800}
MOVING = {"reduced_motion": "no-preference"}
"""Drawing animations is costly, so pages have none unless they ask for this."""
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
    # Pages live too briefly to repay the optimising compilers.
    "--js-flags=--max-opt=1",
    # A name that is no secure context, as on a LAN. Every other name resolves to nothing.
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
OUTAGE = "net::ERR_|WebSocket connection to"
"""What Chromium logs while a server is away."""

expect.set_options(timeout=20_000)


def launch(chromium, is_whole=False):
    """The headless shell is lighter, but knows nothing of installing a site."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return chromium.launch(executable_path=require_program(*names[is_whole:]), args=FLAGS)


class People:
    """Opens pages, each in a browser profile of its own, and notes their script errors."""

    def __init__(self, browser, server, **defaults):
        self.browser, self.server, self.defaults = browser, server, defaults
        self.contexts, self.errors, self.provoked = [], [], []

    def visitor(self, server=None, **options):
        options = (
            {"viewport": DESKTOP, "base_url": (server or self.server).url} | self.defaults | options
        )
        # A service worker would hide requests from `page.route`.
        context = self.browser.new_context(
            **{"service_workers": "block", "reduced_motion": "reduce"} | options
        )
        context.set_default_timeout(30_000)
        context.on("weberror", lambda event: self.errors.append(event.error.stack))
        context.on("console", self._note)
        self.contexts.append(context)
        return context.new_page()

    def member(self, name="player", server=None, fields=None, **options):
        """Signed in to a new account. `page.client` is the same person on the API."""
        page = self.visitor(server, **options)
        page.client = Client(server or self.server, name, **fields or {})
        cookie = {"name": "sessionid", "value": page.client.session, "url": page.client.server.url}
        page.context.add_cookies([cookie])
        return page

    def provoke(self, pattern):
        """Chromium logs each failed request as an error, so a test names those that it causes."""
        self.provoked.append(pattern)

    def _note(self, message):
        text = f"{message.text} {message.location['url']}"
        if message.type == "error" and not any(re.search(each, text) for each in self.provoked):
            self.errors.append(text)

    def close(self):
        while self.contexts:
            self.contexts.pop().close()


def button(page, name):
    """A visible button or link with exactly this name."""
    as_button = page.get_by_role("button", name=name, exact=True)
    return as_button.or_(page.get_by_role("link", name=name, exact=True)).first


def game_id(page):
    # A host is sent to the table twice, by the form and by a push, which aborts `wait_for_url`.
    expect(page).to_have_url(re.compile("/g/"))
    page.wait_for_load_state()
    return re.search("/g/([0-9a-f]+)", page.url)[1]


def at_version(version, *pages):
    for page in pages:
        expect(page.locator(".table")).to_have_attribute("data-version", str(version))


def status(page):
    return page.locator(".status [data-status]")


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
