import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import People, launch


# For each module, because Playwright's event loop would make Django refuse other tests' queries.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright.chromium)
        yield chromium
        chromium.close()


@pytest.fixture
def people(browser, server):
    """A test fails on any script error, policy violation or server error in their pages."""
    everyone = People(browser, server)
    yield everyone
    everyone.close()
    assert everyone.errors == []
