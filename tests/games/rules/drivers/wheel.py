from dictionary.lexicon import topics
from games.rules.wheel import Wheel
from games.rules.wheel.dealer import Deck, Senses
from games.rules.wheel.letters import is_gap
from tests.games.rules.drivers import Driver

DECKS = {
    "animals": Deck(topics.entries("animals")[:14]),
    "house": Deck(topics.entries("house")[15:24]),
    "mixed": Deck([("crème brûlée", "Burnt custard."), ("x-ray", ""), ("zzz", ""), ("yen", "")]),
}


class WheelDriver(Driver):
    rules = Wheel()

    def table(self, rng):
        listed = [
            {"slug": slug, "name": slug.title(), "source": slug, "size": len(deck)}
            for slug, deck in DECKS.items()
        ]
        seats = rng.choice([1, rng.randint(2, 8)])
        material = {"topics": listed, "topic": rng.choice(["", *DECKS]), "host": 0}
        options = {"words": rng.choice([None, 3, 12]), "scoring": rng.choice(["classic", "gentle"])}
        return options if self.rules.version > 2 else {}, [None] * seats, material

    def action(self, state, rng):
        seat = rng.choice(self.rules.waiting_on(state))
        menu = [topic.slug for topic in state.topics if topic.left]
        if menu and not state.is_race and (state.topic is None or rng.random() < 0.1):
            return seat, {"type": "topic", "topic": rng.choice(menu)}
        if not state.open_round:
            return seat, {"type": "spin"}
        if self.rules.version > 2 and rng.random() < 0.1:
            return seat, {"type": "give_up"}
        word = state.round.card.word
        if rng.random() < 0.6:
            return seat, {"type": "flip", "index": rng.randrange(len(word))}
        return seat, {"type": "answer", "word": rng.choice([word, word.upper(), "no idea"])}

    def fetch(self, need, rng):
        def look_up(entry):
            credit = {"name": "Test", "urls": [f"https://example.org/{entry.word}"]}
            return rng.choice([Senses(), Senses([f"What {entry.word} means."], credit)])

        params = dict(need.params)
        return DECKS[params.pop("source")].deal(**params, look_up=look_up)

    def with_other_secrets(self, state, seat, rng):
        state = state.model_copy(
            update={
                "seed": "another",
                "used": ("other",),
                "topics": tuple(t.model_copy(update={"source": "other"}) for t in state.topics),
            }
        )
        current = state.open_round
        if current is None:
            return state
        seat = seat if state.is_race else 0
        seen = () if seat is None else current.hands[seat].opened
        word = "".join(
            char if index in seen or is_gap(char) else "q"
            for index, char in enumerate(current.card.word)
        )
        credit = current.card.credit and current.card.credit | {"urls": [word]}
        card = current.card.model_copy(
            update={"word": word, "definition": word, "written_clue": word, "credit": credit}
        )
        hands = tuple(
            hand
            if other == seat
            else hand.model_copy(
                update={"answer": word, "opened": tuple(index + 1 for index in hand.opened)}
            )
            for other, hand in enumerate(current.hands)
        )
        current = current.model_copy(update={"card": card, "hands": hands})
        return state.model_copy(update={"round": current})


driver = WheelDriver()
