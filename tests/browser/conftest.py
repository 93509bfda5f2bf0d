import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import People, launch


# Not for the session: Playwright's event loop would make Django refuse other tests' queries.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright.chromium)
        yield chromium
        chromium.close()


# It asks for `own_server` so that pages close before their servers do.
@pytest.fixture
def people(browser, server, own_server):
    """A test fails on any script error, console error or policy violation in their pages."""
    everyone = People(browser, server)
    yield everyone
    everyone.close()
    assert everyone.errors == []
