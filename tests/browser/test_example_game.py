"""Follows docs/adding-a-game.md in a copy of the project."""

import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from dictionary.lexicon import english
from scripts.messages import SOURCES
from tests.support.browser import button, game_id, status
from tests.support.clients import open_lobby
from tests.support.server import ROOT, Server


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in [*SOURCES, "tests"]:
        shutil.copytree(ROOT / folder, copy / folder)
    for file in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / file, copy)
    shutil.copytree(ROOT / "docs" / "examples" / "tail", copy, dirs_exist_ok=True)
    registry = copy / "games" / "kinds" / "__init__.py"
    registry.write_text(registry.read_text().replace('"crossword",', '"crossword", "tail",'))
    return copy


def test_it_passes_the_contract_suite(project):
    command = [sys.executable, "-m", "pytest", "tests/games/rules/test_contract.py", "-k", "tail"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    result = subprocess.run(command, cwd=project, env=env, capture_output=True, text=True)
    assert result.returncode == 0 and " passed" in result.stdout, result.stdout


def test_two_people_play_it_and_watch_the_replay(project, server, people, tmp_path):
    with closing(Server(tmp_path, like=server, root=project)) as site:
        site.start()
        host, guest = people.member(server=site), people.member(server=site)
        host.goto("/")
        expect(host.locator(".game-card")).to_have_count(6)
        host.goto(f"/l/{open_lobby([host.client, guest.client], 'tail', {'goal': 9})}")
        button(host, "Start Tail").click()
        guest.goto(f"/g/{game_id(host)}")

        def say(page, length):
            expect(status(page)).to_have_text("Your turn")
            letter = page.locator(".board .tile").text_content()
            word = next(w for w in english.words_up_to(50) if len(w) == length and w[0] == letter)
            page.get_by_label("Your word").fill(word)
            page.keyboard.press("Enter")
            return word.upper()

        host.get_by_label("Your word").fill("zzz")
        host.keyboard.press("Enter")
        expect(host.locator(".toast")).to_contain_text("Name a word that starts with")
        words = [say(host, 5), say(guest, 4), say(host, 4)]
        expect(status(host)).to_have_text("You win!")
        button(guest, "Replay").click()
        expect(guest.locator(".replay [data-move]")).to_contain_text(words)
        people.close()
