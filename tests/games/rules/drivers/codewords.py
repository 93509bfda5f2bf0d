from dictionary.lexicon.codewords import card_words
from games.bots.codewords import choose
from games.bots.codewords.knowledge import Knowledge
from games.bots.contract import Turn
from games.rules.codewords import Codewords
from games.rules.codewords.options import Options
from games.rules.codewords.series import Series, deal
from games.rules.contract import Viewer
from games.rules.draws import Draws
from tests.games.rules.drivers import Driver


class CodewordsDriver(Driver):
    rules = Codewords()

    def table(self, rng):
        options = {
            "language": rng.choice(["en", "es", "de", "fr"]),
            "rows": rng.randint(3, 6),
            "columns": rng.randint(3, 6),
            "assassins": rng.randint(0, 1),
            "limit_guesses": rng.random() < 0.5,
            "anyone_decides": rng.random() < 0.3,
        }
        teams = [0, 1, 1, 0, *(rng.randrange(2) for _ in range(rng.randint(0, 5)))]
        people = [str(seat) for seat in range(len(teams))]
        lists = [card_words(options["language"])]
        material = deal(
            Series(), Options(**options), lists, people, teams, Draws(str(rng.random()))
        )
        return options, teams, material

    def action(self, state, rng):
        seat = rng.choice(self.rules.waiting_on(state))
        if state.phase == "needs_player":
            return seat, {"type": "redeal"}
        if state.phase == "needs_master":
            return seat, {"type": "take_over"}
        if state.phase == "hint":
            return seat, {"type": "hint", "word": "Quixotic", "count": rng.choice([0, 1, 2, None])}
        if rng.random() < 0.15:
            return seat, {"type": rng.choice(["end_turn", "retract"])}
        # The suite's moves are seven seconds apart.
        if len(state.ballots) >= 5:
            return seat, {"type": "settle"}
        followed = [ballot.index for ballot in state.ballots if ballot.index is not None]
        unturned = [index for index in range(len(state.words)) if index not in state.turned]
        index = rng.choice(followed if followed and rng.random() < 0.7 else unturned)
        return seat, {"type": "vote", "index": index}

    def computer_action(self, state, rng):
        if state.phase in ("hint", "guess"):
            return self.action(state, rng)
        knowledge = Knowledge(computers=self.computers, hints=(), denied=frozenset()).model_dump()
        for seat in set(self.rules.waiting_on(state)) & set(self.computers):
            view = self.rules.view(state, Viewer(seat))
            if action := choose(Turn(seat, 1, view, knowledge, "seed", None)):
                return seat, action
        return None

    def fetch(self, need, rng):
        if need.name == "may_wait":
            return not self.is_rated and need.params["seat"] not in self.computers
        return True

    def with_other_secrets(self, state, seat, rng):
        if seat is not None and seat in state.masters:
            return state
        hidden = [index for index in range(len(state.words)) if index not in state.turned]
        colours = list(state.colours)
        while tuple(colours) == state.colours:
            for index, other in zip(hidden, rng.sample(hidden, len(hidden)), strict=True):
                colours[index] = state.colours[other]
        return state.but(colours=tuple(colours))


driver = CodewordsDriver()
