"""Each case makes its input and gives the load, which then runs beside the bystander's table.

A load may give a remark for the report.
"""

import io
import itertools
import random
import string
import time
from collections.abc import Callable
from functools import cache

import openpyxl
import requests

from benchmarks.neighbours.visitor import Visitor, at_once
from tests.support.clients import Client, open_lobby, start_game, submission
from tests.support.processes import wait_until
from tests.support.whole_games import play_on

Load = Callable[[], object]
CASES: dict[str, Callable[[Visitor], Load]] = {}

_PILED_ACCENTS = ("a" + "\u0301\u0316" * 124_000).encode()
_BIG_CROSSWORD = {"width": 25, "height": 25, "rack_size": 12, "word_list": "full"}
_BIG_CROSSWORD["tiles"] = ", ".join([*(f"{c} 16 1" for c in string.ascii_uppercase), "? 80 0"])


def case(function: Callable[[Visitor], Load]) -> Callable[[Visitor], Load]:
    CASES[function.__name__] = function
    return function


@cache
def _list(count: int, clue: str = "", seed: int = 0) -> bytes:
    rng = random.Random(seed)
    words = {"".join(rng.choices(string.ascii_lowercase, k=9)) for _ in range(count)}
    rows = (f"{word},{clue}" if clue else word for word in sorted(words))
    return "\n".join(itertools.chain(["word,clue"] if clue else [], rows)).encode()


def _big_list(seed: int = 0) -> bytes:
    """9.5 MB, and close to 500,000 entries."""
    return _list(499_000, "some clue", seed)


def _workbook(rows: int, last_column: int) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row, word in enumerate(_list(rows).decode().split(), 1):
        book.active.cell(row, last_column, word)
    book.save(file)
    return file.getvalue()


def _wait_for_review(visitor: Visitor, path: str) -> None:
    while visitor.get(path).json()["review"] is None:
        time.sleep(1)


def _bot_game(client: Client, game: str, options: dict, level: int) -> str:
    code = open_lobby([client], game, options)
    client.post(f"/lobbies/{code}/bots", {"level": level})
    return client.post(f"/lobbies/{code}/start")["game_id"]


def _bot_answer_seconds(client: Client) -> float:
    game = _bot_game(client, "pwuca", {}, 1)

    def my_turn() -> bool:
        return client.get(f"/games/{game}")["waiting_on"] == [0]

    start = time.perf_counter()
    if my_turn():
        client.act(game, "letter", letter="s")
    wait_until(my_turn, 300)
    return time.perf_counter() - start


@case
def accents(visitor: Visitor) -> Load:
    def load() -> None:
        visitor.is_refused(lambda: visitor.upload_gcg(b"#player1 A " + _PILED_ACCENTS))
        visitor.is_refused(lambda: visitor.preview_list(_PILED_ACCENTS))

    return load


@case
def carriage_returns(visitor: Visitor) -> Load:
    return lambda: visitor.is_refused(lambda: visitor.upload_gcg(b"\r" * 100_000))


@case
def wide_rows(visitor: Visitor) -> Load:
    workbook, commas = _workbook(20_000, 16_384), b"word" + b"," * 9000 + b"\n" + _list(20_000)

    def load() -> None:
        visitor.is_refused(lambda: visitor.preview_list(workbook))
        assert "data-preview" in visitor.preview_list(commas).text
        visitor.is_refused(lambda: visitor.preview_list(b"a," * 5_000_000))

    return load


@case
def too_large(visitor: Visitor) -> Load:
    words, url = _list(600_000), visitor.server.url

    def load() -> None:
        visitor.is_refused(lambda: visitor.preview_list(words))
        visitor.is_refused(lambda: visitor.preview_list(b"a\n" * 10_000_000))
        visitor.is_refused(lambda: visitor.upload_gcg(b"#note a\n" * 1_000_000))
        visitor.is_refused(lambda: visitor.api.request("POST", "/lobbies", {"game": "a" * 10**7}))
        form = {"cookies": visitor.cookies, "timeout": 60}
        visitor.is_refused(lambda: requests.post(f"{url}/language", {"a": "%" * 3_900_000}, **form))

    return load


@case
def list_page(visitor: Visitor) -> Load:
    file = _big_list()

    def load() -> None:
        key = visitor.save_list(file)
        at_once(20, lambda _: visitor.get(f"/lists/{key}"))
        visitor.get(f"/lists/{key}/edit")
        assert visitor.post(f"/lists/{key}/delete", {"sure": ""}).status_code == 302

    return load


@case
def wheel_lists(visitor: Visitor) -> Load:
    files = [_big_list(seed) for seed in range(3)]

    def load() -> str:
        for file in files:
            game = start_game([visitor.api], "wheel", {"topic": visitor.save_list(file)})
            play_on([visitor.api], game, 12)
        start = time.perf_counter()
        size = len(visitor.get("/me/data.json").content)
        return f"data.json: {size / 1e6:.0f} MB in {time.perf_counter() - start:.1f} s"

    return load


@case
def games_on_a_list(visitor: Visitor) -> Load:
    key = visitor.save_list(_big_list())
    players = [visitor.api, *(Client(visitor.server) for _ in range(3))]

    def load() -> None:
        for _ in range(5):
            start_game(players, "codewords", {"word_list": key})
        play_on(players, start_game(players[:2], "crossword", {"own_list": key}), 6)
        game = _bot_game(visitor.api, "crossword", {"own_list": key}, 3)
        for _ in range(2):
            wait_until(lambda: visitor.api.get(f"/games/{game}")["waiting_on"] != [1], 300)
            visitor.api.act(game, "pass")

    return load


@case
def endless_fragment(visitor: Visitor) -> Load:
    old = visitor.server.run(f"""
        from tests.support.factories import User
        from tests.support.pwuca_games import overgrown_game
        result = overgrown_game(User.objects.get(pk={visitor.api.id}), 20_000).pk
    """)

    def load() -> None:
        started = visitor.post("/keyboard/pwuca", {"player1": "Ann", "player2": "Bo"} | options)
        game = started.headers["Location"].rpartition("/")[2]
        for _ in range(100):
            visitor.api.act(game, "letter", letter="q")
        more = submission(100, "letter", letter="q")
        visitor.is_refused(lambda: visitor.api.request("POST", f"/games/{game}/actions", more))
        paths = [f"/g/{old}/game.json", f"/api/v1/games/{old}/replay?start=19000"]
        at_once(4, lambda number: visitor.get(paths[number % 2]))

    options = {"option-dictionary": "standard", "option-penalty_letters": "5"}
    options["option-min_length"] = "4"
    return load


@case
def reviews(visitor: Visitor) -> Load:
    other, players = Visitor(visitor.server), [visitor.api, Client(visitor.server)]

    def played(options: dict, moves: int) -> bytes:
        game = start_game(players, "crossword", options)
        if (seen := play_on(players, game, moves))["status"] == "playing":
            players[seen["waiting_on"][0]].act(game, "resign")
        return visitor.get(f"/crossword/{game}.gcg").content

    heavy, usual = played(_BIG_CROSSWORD, 120), played({}, 20)

    def load() -> str:
        places = at_once(10, lambda n: visitor.upload_gcg(heavy + b"#note %d\n" % n))
        paths = [each.headers["Location"] + "/review" for each in places]
        at_once(10, lambda n: visitor.get(paths[n]))
        start = time.perf_counter()
        _wait_for_review(other, other.upload_gcg(usual).headers["Location"] + "/review")
        waited = time.perf_counter() - start
        for path in paths:
            _wait_for_review(visitor, path)
        return f"another person's review came in {waited:.1f} s"

    return load


@case
def big_bot_games(visitor: Visitor) -> Load:
    other = Client(visitor.server)
    _bot_answer_seconds(other)  # The first builds the bots' table.

    def load() -> str:
        games = [_bot_game(visitor.api, "crossword", _BIG_CROSSWORD, 3) for _ in range(60)]
        for game in games:
            if visitor.api.get(f"/games/{game}")["waiting_on"] == [0]:
                visitor.api.act(game, "pass")
        slowest = max(_bot_answer_seconds(other) for _ in range(5))
        for game in games:
            visitor.api.act(game, "resign")
        return f"another person's PWUCA bot answered within {slowest:.1f} s"

    return load


@case
def ten_times_usual(visitor: Visitor) -> Load:
    """A class's list is 500 words, a game 100 moves, a history 500 games and a party 10 people."""
    files = [_list(5000, "a clue of the usual length"), _workbook(5000, 1)]
    visitor.server.run(f"""
        from tests.support.factories import User, make_game
        from tests.support.pwuca_games import overgrown_game
        user = User.objects.get(pk={visitor.api.id})
        for _ in range(5000):
            make_game([user, user])
        overgrown_game(user, 1000)
    """)

    def load() -> None:
        for file in files:
            visitor.get(f"/lists/{visitor.save_list(file)}")
        for path in ("/", "/history", "/history.csv", "/me/data.json"):
            visitor.get(path)
        form = {"login": visitor.api.name, "password": "not the password"}
        at_once(100, lambda _: stranger.post("/accounts/login/", form))

    stranger = Visitor(visitor.server)
    del stranger.cookies["sessionid"]
    return load
