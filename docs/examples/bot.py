"""A PWUCA player on the API. It needs `pip install requests websockets`.

Usage: PWUCA_TOKEN=... python bot.py SITE LOBBY_CODE WORDS_FILE
"""

import json
import os
import secrets
import sys
import time
from pathlib import Path
from typing import Any

import requests
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

Json = dict[str, Any]
HEADERS = {"Authorization": f"Bearer {os.environ['PWUCA_TOKEN']}"}


def choose(view: Json, words: set[str]) -> Json:
    """Head for the longest word that holds the fragment. With none, call it a bluff."""
    fragment = view["fragment"]
    holding = sorted((word for word in words if fragment in word and word != fragment), key=len)
    if view["challenger"] is not None:
        return {"type": "defend", "word": holding[-1]} if holding else {"type": "concede"}
    if not holding:
        return {"type": "challenge"}
    before, _fragment, after = (
        holding[-1].partition(fragment) if fragment else ("", "", holding[-1])
    )
    if after:
        return {"type": "letter", "letter": after[0], "side": "right"}
    return {"type": "letter", "letter": before[-1], "side": "left"}


def play(url: str, words: set[str]) -> Json:
    """Gives the last snapshot. Each connection starts with a snapshot, so nothing is missed."""
    while True:
        try:
            with connect(url, additional_headers=HEADERS) as socket:
                for text in socket:
                    message = json.loads(text)
                    if message["type"] == "error" and message["error"]["code"] != "stale":
                        print(message["error"]["message"], file=sys.stderr)
                        break  # Connect again, and choose again.
                    if message["type"] != "snapshot":
                        continue
                    if message["status"] != "playing":
                        return dict(message)
                    if message["seat"] in message["waiting_on"]:
                        move = {"key": secrets.token_hex(8), "version": message["version"]}
                        socket.send(json.dumps(move | {"action": choose(message["view"], words)}))
        except (WebSocketException, OSError) as error:
            print(error, file=sys.stderr)
        time.sleep(2)


def ask(method: str, url: str) -> Json:
    answer = requests.request(method, url, headers=HEADERS, timeout=30)
    if not answer.ok:
        sys.exit(answer.json()["error"]["message"])
    return dict(answer.json())


def main(site: str, code: str, words_file: str) -> None:
    listed = Path(words_file).read_text(encoding="utf-8").split()
    words = {word for word in listed if len(word) >= 6 and word.isascii() and word.isalpha()}
    lobby_url = f"{site}/api/v1/lobbies/{code}"
    earlier = ask("POST", f"{lobby_url}/join")["game_id"]
    print("Waiting for the host to start.", flush=True)
    while (game := ask("GET", lobby_url)["game_id"]) == earlier:
        time.sleep(1)
    end = play(f"{site.replace('http', 'ws', 1)}/ws/games/{game}", {word.lower() for word in words})
    print("Winner:", *(seat["name"] for seat in end["seats"] if seat["rank"] == 1))


if __name__ == "__main__":
    main(*sys.argv[1:])
