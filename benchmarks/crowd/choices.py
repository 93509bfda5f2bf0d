"""A plausible action in each game, chosen from a player's snapshot alone."""

import random

from benchmarks.crowd.connection import Json
from dictionary.lexicon.five_letters import answers


def choose(snapshot: Json, rng: random.Random) -> Json:
    return _GAMES[snapshot["game"]](snapshot["view"], rng)


def pwuca(view: Json, rng: random.Random, round_letters: int = 6) -> Json:
    """A round is some letters that finish no word, a challenge and a bluffed defence."""
    if view["challenger"] is not None:
        return {"type": "defend", "word": view["fragment"] + "ing"}
    if len(view["fragment"]) >= round_letters:
        return {"type": "challenge"}
    letter, side = rng.choice("bdfgjkmnqvz"), rng.choice(["left", "right"])
    return {"type": "letter", "letter": letter, "side": side}


def _five_letters(view: Json, rng: random.Random) -> Json:
    return {"type": "guess", "word": rng.choice(list(answers("en")))}


def _wheel(view: Json, rng: random.Random) -> Json:
    if not view["in_round"]:
        if view["topic"] is None:
            return {"type": "topic", "topic": rng.choice(view["topics"])["slug"]}
        return {"type": "spin"}
    if not view["opened"]:
        return {"type": "flip", "index": view["tiles"].index(None)}
    return {"type": "answer", "word": "lantern"}


def _codewords(view: Json, rng: random.Random) -> Json:
    if view["phase"] == "hint":
        return {"type": "hint", "word": "quixotic", "count": 1}
    closed = [index for index, card in enumerate(view["cards"]) if not card["revealed"]]
    return {"type": "vote", "index": rng.choice(closed)}


def _crossword(view: Json, rng: random.Random) -> Json:
    """For the permissive dictionary: two tiles in the centre, and then one beside any other."""
    board, rack = view["board"], view["rack"]
    taken = {(r, c) for r, row in enumerate(board) for c, tile in enumerate(row) if tile != "."}
    if len(taken) > 20:
        return {"type": "pass"}
    middle = len(board) // 2
    beside = {(r + down, c + 1 - down) for r, c in taken for down in (0, 1)} - taken
    free = sorted(square for square in beside if max(square) < len(board))
    squares = [rng.choice(free)] if taken else [(middle, middle), (middle, middle + 1)]
    tiles = [
        {"row": row, "col": col, "letter": "E" if tile == "?" else tile, "blank": tile == "?"}
        for (row, col), tile in zip(squares, rack, strict=False)
    ]
    return {"type": "play", "tiles": tiles}


_GAMES = {
    "pwuca": pwuca,
    "fiveletters": _five_letters,
    "wheel": _wheel,
    "codewords": _codewords,
    "crossword": _crossword,
}
