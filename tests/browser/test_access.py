"""axe-core on every page and game state, in both themes."""

import pytest

from tests.browser.tour import LEGS
from tests.support.browser import DESKTOP, PHONE, SIDEWAYS
from tests.support.server import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# Every rule for WCAG 2.2 AA, and axe's own best practices.
FIND = """async (tags) => {
  const options = { runOnly: tags, resultTypes: ["violations"], preload: false, selectors: false };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"
FLATTEN = """document.querySelector("body:has(.bar)")?.style
  .setProperty("background", "var(--horizon)")"""
SETTLE = "Promise.allSettled(document.getAnimations().map((each) => each.finished))"


@pytest.fixture(scope="module")
def axe():
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm install")
    return AXE.read_text(encoding="utf-8")


def faults(page, axe):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
        # axe cannot judge text on a gradient, so give the page the gradient's hardest colour.
        page.evaluate(FLATTEN)
    for viewport, theme in [(PHONE, "light"), (SIDEWAYS, None), (DESKTOP, "dark")]:
        page.set_viewport_size(viewport)
        if page.evaluate(OVERFLOWS):
            yield f"scrolls sideways at {viewport['width']} px"
        if theme:
            page.emulate_media(color_scheme=theme)
            page.evaluate(SETTLE)
            yield from (f"{theme}: {fault}" for fault in page.evaluate(FIND, TAGS))


@pytest.mark.timeout(400)
@pytest.mark.parametrize("leg", LEGS)
def test_nothing_is_found(people, axe, leg):
    # German has the longest words.
    people.defaults = {"locale": "de"}
    found = [f"{name}, {each}" for name, page in LEGS[leg](people) for each in faults(page, axe)]
    assert not found, "\n".join(found)


def test_faults_would_be_found(people, axe):
    page = people.visitor()
    page.goto("/words")
    page.evaluate("""() => {
      document.querySelector("h1").style.cssText = "color: #ccc";
      document.querySelector("main p").style.width = "500px";
      document.querySelector("main").append(document.createElement("button"));
    }""")
    found = "\n".join(faults(page, axe))
    for fault in ("color-contrast", "button-name", "sideways at 320"):
        assert fault in found


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_a_new_tile_moves_only_for_those_who_allow_motion(people, motion, moves):
    page = people.visitor(reduced_motion=motion)
    page.goto("/rules/pwuca")
    duration = "tile => parseFloat(getComputedStyle(tile).animationDuration)"
    assert (page.locator(".tile.is-new").first.evaluate(duration) > 0.01) is moves
