"""The site in real Firefox and WebKit, and the check that keeps it within older browsers' reach."""

import subprocess

import pytest

from tests.support.clients import Client, start_game
from tests.support.other_browsers import Firefox, WebKit, key_presses, mouse_click
from tests.support.processes import require_program, wait_until
from tests.support.server import ROOT
from tests.support.whole_games import TABLES

ENTER = "\ue007"
FONT_IS_LOADED = """[...document.fonts].some(
  ({ family, status }) => family.includes("Fredoka") && status === "loaded")"""


def element(selector):
    return f"document.querySelector({selector!r})"


def style(page, selector, name):
    return page.evaluate(f"getComputedStyle({element(selector)}).getPropertyValue({name!r})")


def wait_for(page, selector):
    wait_until(lambda: page.evaluate(f"Boolean({element(selector)})"))


def click(page, selector):
    page.evaluate(f"{element(selector)}.scrollIntoView({{ block: 'center' }})")
    box = page.evaluate(f"{element(selector)}.getBoundingClientRect().toJSON()")
    page.perform(mouse_click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_race_is_won_and_every_board_is_drawn(engine, server, tmp_path):
    me, rival, *_ = clients = [Client(server) for _ in range(4)]
    game = start_game([me, rival], "fiveletters")
    answer = server.state(game)["material"]["answer"]
    miss = "crane" if answer != "crane" else "slate"
    with engine.launch(tmp_path) as page:
        page.goto(f"{server.url}/rules/fiveletters")
        page.evaluate(f"document.cookie = 'sessionid={me.session}; path=/'")
        page.goto(f"{server.url}/g/{game}")
        wait_for(page, ".table[data-version='0']")
        for key in [*miss, "Enter"]:
            click(page, f"[data-key={key}]")
        wait_for(page, ".table[data-version='1']")
        rival.act(game, "guess", word=miss)
        wait_for(page, ".table[data-version='2']")
        page.evaluate(f"{element('[data-entry]')}.focus()")
        page.perform(key_presses(answer + ENTER))
        wait_for(page, ".table[data-version='3']")
        rival.act(game, "resign")
        wait_for(page, ".is-my-win dialog[open]")
        assert page.evaluate(f"{element('.status [data-status]')}.textContent") == "You win!"

        for theme, edge in [("light", "rgb(220, 209, 238)"), ("dark", "rgb(63, 52, 112)")]:
            page.evaluate(f"document.documentElement.dataset.theme = {theme!r}")
            assert style(page, ".player:not(.is-winner)", "border-top-color") == edge
        assert style(page, "dialog .tile[data-mark]", "background-color") == "rgb(27, 127, 85)"
        assert style(page, "dialog .tile", "font-family").startswith("Fredoka")
        wait_until(lambda: page.evaluate(FONT_IS_LOADED))
        wait_until(lambda: page.evaluate(f"{element('.player .face')}.getBBox().width") > 30)

        for slug, (count, options) in TABLES.items():
            if slug != "fiveletters":
                page.goto(f"{server.url}/g/{start_game(clients[:count], slug, options)}")
                wait_for(page, ".table[data-version] .player")


def test_what_an_old_browser_lacks_is_named(tmp_path):
    if not (ROOT / "node_modules" / "postcss").is_dir():
        pytest.skip("postcss is not installed: run npm install")
    too_new = {
        "a.css": [
            "a { color: light-dark(red, blue) }",
            "a { color: color-mix(in srgb, red, blue) }",
            "a { b { color: red } }",
            "a { user-select: none }",
            "a { height: 100dvh }",
            "a { grid-template-rows: subgrid }",
            'a::before { content: "x" / "" }',
            "a:user-invalid { color: red }",
            "@media (width < 9rem) {}",
            "@media (scripting: enabled) {}",
        ],
        "a.js": ["list.toSorted();", "Object.groupBy(list, key);", "/(?<=a)b/.test(text);"],
    }
    old_enough = {
        "a.css": "a:has(b) { -webkit-user-select: none; user-select: none; width: min(1cqi, 1px) }",
        "a.js": "list.findLast(test);",
    }
    for name, lines in too_new.items():
        (tmp_path / name).write_text("\n".join([*lines, old_enough[name]]))
    command = [require_program("node"), ROOT / "scripts" / "check_browsers.js", *too_new]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert {line.split(": ")[0] for line in done.stdout.splitlines()} == {
        f"{name}:{at + 1}" for name, lines in too_new.items() for at in range(len(lines))
    }
