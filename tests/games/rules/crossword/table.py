"""A game of Crossword Builder to test on."""

import random
from functools import cache

import pytest

from games.rules import engine
from games.rules.contract import Facts, Illegal, Viewer
from games.rules.crossword import Crossword
from games.rules.draws import Draws
from tests.games.rules.drivers.crossword import driver

RULES = Crossword()
WORDS = {"at", "cat", "cats", "za", "zap", "ta", "as", "retains", "act"}


def tiles_at(position, word):
    """8H runs across and H8 down. A dot skips a square, and a small letter is a blank."""
    across = position[0].isdigit()
    number, letter = (position[:-1], position[-1]) if across else (position[1:], position[0])
    row, col = int(number) - 1, ord(letter) - ord("A")
    return [
        {
            "row": row + at * (not across),
            "col": col + at * across,
            "letter": face,
            "blank": face.islower(),
        }
        for at, face in enumerate(word)
        if face != "."
    ]


class Table:
    """The tournament preset, with the given racks. Seats play in number order."""

    def __init__(self, *racks, bag="E" * 20, scores=None, **options):
        options = engine.read_options(RULES, {"preset": "tournament", **options})
        state = RULES.setup(options, [None] * len(racks), {}, Draws("test"))
        self.state = state.but(
            order=tuple(range(len(racks))),
            turn=0,
            racks=racks,
            bag=bag,
            scores=scores or state.scores,
        )
        self.events = []

    def act(self, type, seat=None, **fields):
        seat = self.state.turn if seat is None else seat
        action = engine.read_stored_action(RULES, {"type": type, **fields})
        found = {
            need.name: [{"word": word, "valid": word in WORDS} for word in need.params["words"]]
            for need in RULES.needs(self.state, seat, action)
        }
        step = RULES.apply(self.state, seat, action, Facts(0, found))
        self.state = step.state
        self.events += step.events
        return step

    def play(self, position, word):
        return self.act("play", tiles=tiles_at(position, word)).events[0]

    def refusal(self, type, seat=None, **fields):
        with pytest.raises(Illegal) as caught:
            self.act(type, seat, **fields)
        return caught.value

    def __getitem__(self, key):
        return RULES.view(self.state, Viewer(None))[key]

    @property
    def outcome(self):
        return RULES.outcome(self.state)


@cache
def random_game(seed):
    """The states and the events of a random game, with the odd time-out and resignation."""
    rng = random.Random(seed)
    options, teams, material = driver.table(rng)
    state = RULES.setup(engine.read_options(RULES, options), teams, material, Draws(str(seed)))
    states, events = [state], []
    while not state.ending:
        seat, raw = driver.action(state, rng)
        if rng.random() < 0.01:
            seat, raw = rng.choice(state.players), {"type": "resign"}
        elif rng.random() < 0.03:
            raw = {"type": "timeout"}
        action = engine.read_stored_action(RULES, raw)
        found = {need.name: driver.fetch(need, rng) for need in RULES.needs(state, seat, action)}
        step = RULES.apply(state, seat, action, Facts(0, found))
        state = step.state
        states.append(state)
        events += step.events
    return states, events
