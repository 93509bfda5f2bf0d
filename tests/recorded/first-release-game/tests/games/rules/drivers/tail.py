from games.rules.tail import Tail

from tests.games.rules.drivers import Driver


class TailDriver(Driver):
    rules = Tail()

    def table(self, rng):
        return {"goal": rng.randint(5, 40)}, [None, None], {}

    def action(self, state, rng):
        return state.turn, {"type": "say", "word": state.letter + rng.choice(["at", "ime", "ow"])}

    def fetch(self, need, rng):
        return True

    def with_other_secrets(self, state, seat, rng):
        return state


driver = TailDriver()
