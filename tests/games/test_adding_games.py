"""Broken game packages, and the first release's way of adding a game."""

import os
import shutil
import subprocess
import sys

import pytest

from scripts.messages import SOURCES
from tests.support.server import ROOT, pwuca, refusal

pytestmark = pytest.mark.own_services

PLAYED = """
from games.kinds import KINDS, find_kind
from tests.support.factories import UserFactory, act, make_game


def test_tail_is_played(client, db):
    assert list(KINDS)[-2:] == ["crossword", "tail"] and find_kind("tail").title == "Tail"
    users = [UserFactory(), UserFactory()]
    game = make_game(users, "tail")
    client.force_login(users[0])
    assert "games/tail/board" in client.get(game.get_absolute_url()).text
    act(game, users[1], "resign")
    assert "Your word" in client.get(game.permanent_url()).text
"""


@pytest.mark.parametrize(
    ("entry", "file", "cause"),
    [
        ("tail = pwuca_tail", "models.py", "SyntaxError"),
        ("tail = pwuca_tail", "kind.py", "SyntaxError"),
        ("tail = pwuca_tail:kind", None, "its entry point must read"),
        ("wheel = pwuca_wheel", None, "the name wheel is taken"),
    ],
)
def test_a_broken_or_clashing_package_gets_one_line(tmp_path, entry, file, cause):
    package = tmp_path / f"pwuca_{entry.split()[0]}"
    shutil.copytree(ROOT / "docs" / "examples" / "tail" / "pwuca_tail", package)
    if file:
        (package / file).write_text("def (")
    (about := tmp_path / "game-1.dist-info").mkdir()
    (about / "entry_points.txt").write_text(f"[pwuca.games]\n{entry}\n")
    (about / "METADATA").write_text("Name: game\n")
    line = refusal(pwuca("check", PYTHONPATH=str(tmp_path), PWUCA_DATA_DIR=str(tmp_path / "data")))
    assert package.name in line and cause in line


def test_a_game_copied_over_a_checkout_passes_the_contract_suite_and_is_played(tmp_path):
    for folder in [*SOURCES, "tests"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "tests/recorded/first-release-game", tmp_path, dirs_exist_ok=True)
    registry = tmp_path / "games" / "kinds" / "__init__.py"
    registry.write_text(registry.read_text().replace('"crossword",', '"crossword", "tail",'))
    (tmp_path / "tests" / "test_played.py").write_text(PLAYED)
    files = ["tests/games/rules/test_contract.py", "tests/test_played.py"]
    command = [sys.executable, "-m", "pytest", *files, "-k", "tail", "-v"]
    left_out = ("PYTEST", "PYTHONPATH", "DATABASE_URL")
    env = {name: value for name, value in os.environ.items() if not name.startswith(left_out)}
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert "test_contract.py::" in result.stdout and "is_played PASSED" in result.stdout
