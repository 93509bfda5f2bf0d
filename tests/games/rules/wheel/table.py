import pytest

from games.rules import engine
from games.rules.contract import Facts, Illegal, Viewer
from games.rules.draws import Draws
from games.rules.wheel import Wheel
from games.rules.wheel.dealer import Deck, Senses
from games.rules.wheel.model import Options

RULES = Wheel()
SIX_LETTERS = "rabbit monkey donkey parrot spider beaver turtle walrus badger ferret lizard weasel"


def clued(*words):
    return [(word, f"Clue number {number}.") for number, word in enumerate(words)]


class Table:
    """A game on the topics given as keywords, or on twelve six-letter animals."""

    def __init__(self, seats=1, topic=None, written_only=False, **topics):
        topics = topics or {"animals": clued(*SIX_LETTERS.split())}
        self.decks = {slug: Deck(entries) for slug, entries in topics.items()}
        self.look_up = lambda entry: Senses()
        self.events = []
        listed = [
            {"slug": slug, "name": slug.title(), "source": slug, "size": len(deck)}
            for slug, deck in self.decks.items()
        ]
        options = Options(written_only=written_only)
        first = next(iter(topics)) if topic is None else topic
        material = {"topics": listed, "topic": first, "host": 0}
        self.state = RULES.setup(options, [None] * seats, material, Draws("seed"))

    def act(self, type, seat=0, **fields):
        action = engine.read_stored_action(RULES, {"type": type, **fields})
        found = {need.name: self.fetch(**need.params) for need in self.needs(seat, action)}
        step = RULES.apply(self.state, seat, action, Facts(0, found))
        self.state = step.state
        self.events += step.events
        return step

    def needs(self, seat, action):
        return RULES.needs(self.state, seat, action)

    def fetch(self, source, **params):
        return self.decks[source].deal(**params, look_up=self.look_up)

    def refusal(self, type, seat=0, **fields):
        with pytest.raises(Illegal) as caught:
            self.act(type, seat, **fields)
        return caught.value.code

    def spin(self):
        self.act("spin", self.state.active[0])
        return self

    def solve(self, seat=0, flips=0):
        for index in range(flips):
            self.act("flip", seat, index=index)
        self.act("answer", seat, word=self.word)
        return self

    def view(self, seat=0):
        return RULES.view(self.state, Viewer(seat))

    def __getitem__(self, key):
        return self.view()[key]

    @property
    def word(self):
        return self.state.round.card.word

    @property
    def outcome(self):
        return RULES.outcome(self.state)

    @property
    def waiting(self):
        return RULES.waiting_on(self.state)
