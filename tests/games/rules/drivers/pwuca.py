import string

from games.rules.pwuca import Pwuca
from tests.games.rules.drivers import Driver


class PwucaDriver(Driver):
    rules = Pwuca()

    def table(self, rng):
        options = {"penalty_letters": rng.randint(1, 5), "min_length": rng.randint(3, 6)}
        if self.rules.version > 1:
            options["variant"] = rng.choice(["both", "classic", "flip"])
        return options, [None] * rng.randint(2, 8), {}

    def action(self, state, rng):
        if state.challenger is not None:
            defence = {"type": "defend", "word": state.fragment + "ations"}
            return state.last_player, rng.choice([defence, defence, {"type": "concede"}])
        if state.fragment and rng.random() < 0.2:
            others = [seat for seat in state.survivors if seat != state.last_player]
            return rng.choice(others), {"type": "challenge"}
        letter, side = rng.choice(string.ascii_letters), rng.choice(["left", "right"])
        action = {"type": "letter", "letter": letter}
        if state.variant == "flip":
            action["flip"] = rng.random() < 0.5
        return state.turn, action if state.variant == "classic" else action | {"side": side}

    def fetch(self, need, rng):
        if need.name == "example":
            return need.params["fragment"] + "ing"
        return {"word": need.params["word"], "valid": rng.random() < 0.3, "source": "list"}

    def with_other_secrets(self, state, seat, rng):
        # All that a seat cannot know in PWUCA is in the other players' heads.
        return state


driver = PwucaDriver()
