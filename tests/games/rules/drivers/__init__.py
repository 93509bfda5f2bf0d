"""One module a game, each with a `driver` that tells the contract suite how to play it."""

import importlib
import pkgutil


class Driver:
    """Subclass this for a game. `rng` is a seeded `random.Random`."""

    rules = None
    is_rated = False
    computers = ()
    """The seats that computer players hold."""

    def table(self, rng):
        """Random (options as JSON, teams by seat, material) for a game."""
        raise NotImplementedError

    def action(self, state, rng):
        """A random legal (seat, action as JSON). Repeating this must end the game."""
        raise NotImplementedError

    def computer_action(self, state, rng):
        """As `action`, once only computers are left. None if they would all sit still."""
        return self.action(state, rng)

    def fetch(self, need, rng):
        """The answer to a `Need`."""
        raise NotImplementedError

    def with_other_secrets(self, state, seat, rng):
        """`state` with all that `seat` (None: a spectator) may not know changed."""
        raise NotImplementedError


def all_drivers():
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    return {name: importlib.import_module(f"{__name__}.{name}").driver for name in names}
