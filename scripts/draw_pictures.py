"""Draw the icons and the pictures for shared links from a running site's front page.

Usage: .venv/bin/python -m scripts.draw_pictures http://127.0.0.1:8000
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parent.parent
SITE = ROOT / "pwuca_site" / "static" / "site"

# No words but those on tiles, since a site has its own name and its readers their own language.
_COMPOSE = """([art, creatureWidth]) => {
  const night = getComputedStyle(document.querySelector(".hero")).background;
  const creature = document.querySelector(".hero .creature");
  creature.style.width = creatureWidth;
  const parts = [creature, ...(art ? document.querySelectorAll(art) : [])];
  if (art) parts[1].style.cssText = "zoom: 2.9; --tile-size: 2.6rem; height: auto";
  creature.style.position = "static";
  document.body.replaceChildren(...parts);
  document.body.style.cssText = `flex-direction: row; align-items: center; justify-content: center;
    gap: 50px; background: ${night}`;
}"""


def draw(page: Page, path: Path, size: tuple[int, int], art: str, creature_width: str) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(sys.argv[1])
    page.evaluate(_COMPOSE, [art, creature_width])
    page.screenshot(path=path, animations="disabled", quality=85 if art else None)


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(color_scheme="dark")
        for size in (192, 512):
            # Within the circle that every launcher leaves uncut.
            draw(page, SITE / f"icon-{size}.png", (size, size), "", "62vw")
        page.goto(sys.argv[1])
        for slug in page.locator(".game-card").evaluate_all("all => all.map(c => c.dataset.game)"):
            path = ROOT / "games" / "static" / "games" / slug / "picture.jpg"
            draw(page, path, (1200, 630), f'[data-game="{slug}"] .game-art', "340px")
        draw(page, SITE / "picture.jpg", (1200, 630), '[data-game="pwuca"] .game-art', "340px")


if __name__ == "__main__":
    main()
