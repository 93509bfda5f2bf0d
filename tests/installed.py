"""Plays every game on an installed `pwuca`, from an unrelated folder: see scripts/check-install."""

import io
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import requests

from tests.support.clients import Client, start_game
from tests.support.processes import free_port, is_listening, wait_until
from tests.support.signing_up import sign_up, sign_up_form
from tests.support.whole_games import TABLES, play_on


def check(pwuca, folder):
    port = free_port()
    site = SimpleNamespace(url=f"http://127.0.0.1:{port}")
    env = {"PATH": os.defpath, "PWUCA_DATA_DIR": f"{folder}/data", "PWUCA_DICTIONARY_URL": ""}
    server = subprocess.Popen([pwuca, "serve", "--port", str(port)], cwd=folder, env=env)
    try:
        wait_until(lambda: server.poll() is not None or is_listening(port), 180)
        commands = [[pwuca, "createtoken", f"player{letter}", "--create-user"] for letter in "abcd"]
        tokens = [
            subprocess.check_output(each, cwd=folder, env=env, text=True) for each in commands
        ]
        clients = [Client.with_token(site, token.strip()) for token in tokens]
        for slug, (count, options) in TABLES.items():
            game = start_game(clients[:count], slug, options, public=True)
            page = requests.get(f"{site.url}/g/{game}", timeout=30)
            assets = re.findall(r'"(/static/[^"]+)"', page.text)
            assert page.ok and any(f"/{slug}/board." in asset for asset in assets)
            assert all(requests.get(site.url + asset, timeout=30).ok for asset in assets)
            with clients[0].socket(f"/ws/games/{game}") as socket:
                assert play_on(clients, game)["status"] == "finished"
                assert socket.next("snapshot", status="finished")
            print(f"Played a whole game of {slug}.")
        spanish = requests.get(site.url, headers={"Accept-Language": "es"}, timeout=30).text
        catalogue = re.search(r"/static/site/messages/es[^\"]+", spanish)[0]
        assert "Elige un juego" in spanish
        assert "Te toca" in requests.get(site.url + catalogue, timeout=30).text
        check_a_computer_player(clients[0])
        check_a_sign_up_and_an_upload(site)
        server.terminate()
        assert server.wait(30) == 0
    finally:
        server.kill()


def check_a_computer_player(client):
    """It thinks in a process of its own, which must find the installed code too."""
    code = client.post("/lobbies", {"game": "pwuca"})["code"]
    client.post(f"/lobbies/{code}/bots", {"level": 1})
    game = client.post(f"/lobbies/{code}/start")["game_id"]
    if client.get(f"/games/{game}")["waiting_on"] == [0]:
        client.act(game, "letter", letter="s")
    moves = wait_until(
        lambda: [move for move in client.get(f"/games/{game}/moves")["moves"] if move["seat"] == 1],
        90,
    )
    assert moves[0]["events"][0]["type"] != "timeout"


def check_a_sign_up_and_an_upload(site):
    """A spreadsheet, and text that is not in UTF-8, each need a library of their own."""
    browser = requests.Session()
    browser.cookies["sessionid"] = sign_up(site, *sign_up_form(site))
    words, sheet, book = ["heron", "plover", "curlew"], io.BytesIO(), openpyxl.Workbook()
    for word in words:
        book.active.append([word])
    book.save(sheet)
    text = "word;clue\n" + "".join(f"{word};Un oiseau très élégant\n" for word in words)
    for name, content in {"a.xlsx": sheet.getvalue(), "a.csv": text.encode("cp1252")}.items():
        url = f"{site.url}/lists/new"
        page = browser.get(url, timeout=30).text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        fields = {"csrfmiddlewaretoken": token, "name": "Birds", "save": ""}
        answer = browser.post(url, fields, files={"file": (name, content)}, timeout=60)
        assert answer.ok and all(word in answer.text.lower() for word in words)
    assert browser.get(f"{site.url}/accounts/2fa/", timeout=30).ok
    print("Signed up, and uploaded two lists.")


def floors():
    """Fails on a dependency that has none."""
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    for each in project["dependencies"]:
        yield "{}=={}".format(*re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", each).groups())


if __name__ == "__main__":
    if sys.argv[1] == "--floors":
        print(*floors(), sep="\n")
    else:
        with tempfile.TemporaryDirectory() as scratch:
            check(sys.argv[1], scratch)
