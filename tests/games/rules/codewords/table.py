import pytest

from games.rules import engine
from games.rules.codewords import Codewords
from games.rules.codewords.model import State
from games.rules.codewords.options import Options
from games.rules.contract import Facts, Illegal, Viewer

RULES = Codewords()
RED, BLUE = 0, 1
CARDS = {
    "apple": "red",
    "bank": "red",
    "car": "red",
    "drum": "red",
    "eagle": "blue",
    "fan": "blue",
    "ghost": "blue",
    "hook": "white",
    "ice cream": "black",
}


class Table:
    """Red starts. Even seats are red, odd seats blue, and seats 0 and 1 are the game masters."""

    def __init__(self, seats=4, **options):
        self.time = 1000.0
        self.is_understood = True
        self.state = State(
            options=Options(rows=3, columns=3, **options),
            round=1,
            points=(0, 0),
            words=tuple(CARDS),
            colours=tuple(CARDS.values()),
            teams=tuple(seat % 2 for seat in range(seats)),
            masters=(0, 1),
            seen_solution=(0, 1),
            turn=RED,
        )

    def act(self, seat, type, **fields):
        action = engine.read_stored_action(RULES, {"type": type, **fields})
        found = {need.name: self.is_understood for need in RULES.needs(self.state, seat, action)}
        step = RULES.apply(self.state, seat, action, Facts(self.time, found))
        self.state = step.state
        return step

    def hint(self, count=2):
        self.act(self.state.masters[self.state.turn], "hint", word="clue", count=count)
        return self

    def vote(self, seat, word):
        return self.act(seat, "vote", index=list(CARDS).index(word))

    def guess(self, *words):
        """The first guesser of the team in turn votes for each word."""
        for word in words:
            step = self.vote(self.state.guessers(self.state.turn)[0], word)
        return step

    def join(self, team=None):
        return self.act(len(self.state.teams), "join", team=team)

    def refusal(self, seat, type, **fields):
        with pytest.raises(Illegal) as caught:
            self.act(seat, type, **fields)
        return caught.value

    def view(self, seat=None, hindsight=False):
        return RULES.view(self.state, Viewer(seat, hindsight))

    def known_colours(self, seat, hindsight=False):
        cards = self.view(seat, hindsight)["cards"]
        return {card["word"]: card["colour"] for card in cards if card["colour"]}

    @property
    def turned(self):
        return [self.state.words[index] for index in self.state.turned]

    @property
    def waiting_on(self):
        return RULES.waiting_on(self.state)

    @property
    def outcome(self):
        return RULES.outcome(self.state)
