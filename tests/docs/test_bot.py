import os
import subprocess
import sys

from tests.support.clients import Client, open_lobby
from tests.support.processes import wait_until
from tests.support.server import ROOT
from tests.support.whole_games import play_on


def test_the_example_bot_joins_a_lobby_and_plays_a_whole_game(server):
    host, bot = Client(server), Client(server, "bot")
    code = open_lobby([host], options={"penalty_letters": 2})
    words = ROOT / "dictionary" / "lexicon" / "data" / "en" / "size-20.txt"
    command = [sys.executable, ROOT / "docs" / "examples" / "bot.py", server.url, code, words]
    env = os.environ | {"PWUCA_TOKEN": bot.token}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as program:
        try:
            assert "Waiting" in program.stdout.readline()
            game = host.post(f"/lobbies/{code}/start")["game_id"]
            while wait_until(
                lambda: (seen := host.get(f"/games/{game}"))["waiting_on"] != [1] and seen
            )["waiting_on"]:
                play_on([host], game, 1)
            said, _ = program.communicate(timeout=60)
        finally:
            program.kill()
    [winner] = [seat["name"] for seat in host.get(f"/games/{game}")["seats"] if seat["rank"] == 1]
    assert (program.returncode, said.strip()) == (0, f"Winner: {winner}")
    moves = host.get(f"/games/{game}/moves")["moves"]
    assert sum(move["seat"] == 1 for move in moves) >= 2
