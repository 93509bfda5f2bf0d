"""People in a real browser."""

import re

from playwright.sync_api import expect

from tests.support.clients import Client
from tests.support.processes import require_program

PHONE = {"width": 320, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
"""A phone on its side, and a desktop at 200% zoom."""
DESKTOP = {"width": 1280, "height": 800}
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
    # A name that is no secure context, as on a LAN. Every other name resolves to nothing.
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Chromium logs these for any refusal, and for any moment offline.
_ROUTINE = re.compile("Failed to load resource|WebSocket connection to")

expect.set_options(timeout=20_000)


def launch(chromium, is_whole=False):
    """The headless shell is lighter, but knows nothing of installing a site."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return chromium.launch(executable_path=require_program(*names[is_whole:]), args=FLAGS)


class People:
    """Opens pages, each in a browser profile of its own, and notes their script errors."""

    def __init__(self, browser, server, **defaults):
        self.browser, self.server, self.defaults = browser, server, defaults
        self.contexts, self.errors = [], []

    def visitor(self, server=None, **options):
        options = (
            {"viewport": DESKTOP, "base_url": (server or self.server).url} | self.defaults | options
        )
        context = self.browser.new_context(**options)
        context.set_default_timeout(30_000)
        context.on("weberror", lambda event: self.errors.append(event.error.stack))
        context.on("console", self._note)
        context.on("response", self._note_missing_file)
        self.contexts.append(context)
        return context.new_page()

    def member(self, name="player", server=None, fields=None, **options):
        """Signed in to a new account. `page.client` is the same person on the API."""
        page = self.visitor(server, **options)
        page.client = Client(server or self.server, name, **fields or {})
        cookie = {"name": "sessionid", "value": page.client.session, "url": page.client.server.url}
        page.context.add_cookies([cookie])
        return page

    def _note(self, message):
        if message.type == "error" and not _ROUTINE.search(message.text):
            self.errors.append(message.text)

    def _note_missing_file(self, response):
        if response.status >= 500 or (response.status >= 400 and "/static/" in response.url):
            self.errors.append(f"{response.status} {response.url}")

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
