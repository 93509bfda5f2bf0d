"""Pictures of the whole tour, side by side: see scripts/screenshots."""

import argparse
import tempfile
from contextlib import closing

from playwright.sync_api import sync_playwright

from tests.browser.tour import LEGS
from tests.support.browser import DESKTOP, PHONE, SIDEWAYS, People, launch
from tests.support.server import ROOT, Server
from tests.support.stand_in import StandIn

FOLDER = ROOT / "screenshots"
SIZES = {"phone": PHONE, "sideways": SIDEWAYS, "desktop": DESKTOP}
SHEET = """<!doctype html><title>Screenshots</title>
<style>div { display: flex; gap: 8px; align-items: start } img { zoom: 0.5 }</style>"""


def take(people, legs, themes):
    for leg in legs:
        for name, page in LEGS[leg](people):
            for size, viewport in SIZES.items():
                page.set_viewport_size(viewport)
                for theme in themes:
                    page.emulate_media(color_scheme=theme)
                    is_whole = not page.locator("dialog[open]").count()
                    path = FOLDER / f"{name}.{size}.{theme}.png"
                    page.screenshot(path=path, full_page=is_whole, animations="disabled")
        people.close()


def write_sheet():
    rows = [SHEET]
    for name in sorted({path.name.split(".")[0] for path in FOLDER.glob("*.png")}):
        pictures = [path for size in SIZES for path in sorted(FOLDER.glob(f"{name}.{size}.*"))]
        rows.append(f"<h2>{name}</h2><div>{''.join(f'<img src={p.name}>' for p in pictures)}</div>")
    (FOLDER / "index.html").write_text("\n".join(rows))
    print(f"Open {FOLDER / 'index.html'}")


def main():
    parser = argparse.ArgumentParser("scripts/screenshots")
    parser.add_argument("legs", nargs="*", help=f"of {', '.join(LEGS)}; by default, all")
    parser.add_argument("--language", default="en")
    parser.add_argument("--theme", choices=["light", "dark"], help="by default, both")
    options = parser.parse_args()
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(StandIn()) as api,
        closing(Server(folder, PWUCA_DICTIONARY_URL=api.url)) as server,
        sync_playwright() as playwright,
    ):
        server.api = api
        people = People(launch(playwright.chromium), server.start(), locale=options.language)
        take(people, options.legs or LEGS, [options.theme] if options.theme else ["light", "dark"])
    write_sheet()


if __name__ == "__main__":
    main()
