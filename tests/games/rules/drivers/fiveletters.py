from dictionary.lexicon.five_letters import answers
from games.rules.contract import Illegal
from games.rules.fiveletters import FiveLetters
from games.rules.fiveletters.marks import check_hard_mode
from tests.games.rules.drivers import Driver


def fits_hard_mode(word, earlier, answer):
    try:
        check_hard_mode(word, earlier, answer)
    except Illegal:
        return False
    return True


class FiveLettersDriver(Driver):
    rules = FiveLetters()

    def table(self, rng):
        options = {
            "language": rng.choice(["en", "es", "de", "fr"]),
            "tries": rng.randint(5, 6),
            "hard_mode": rng.random() < 0.4,
        }
        words = answers(options["language"], own_letters=True)
        answer, spelling = rng.choice(list(words.items()))
        material = {"answer": answer, "spelling": spelling, "dealt_at": 990.0}
        if self.rules.version > 1 and rng.random() < 0.6:
            several = [{"answer": a, "spelling": s} for a, s in rng.sample(list(words.items()), 3)]
            material = {"words": several, "dealt_at": 990.0}
        return options, [None] * rng.randint(1, 8), material

    def action(self, state, rng):
        if not state.still_playing:
            return rng.choice(state.staying), {"type": "next"}
        if self.rules.version > 1 and rng.random() < 0.05:
            return rng.choice(state.still_playing), {"type": "give_up"}
        seat, answer = rng.choice(state.still_playing), state.material.answer
        earlier = state.players[seat].guesses if state.options.hard_mode else ()
        words = rng.sample(list(answers(state.options.language)), 6)
        word = next(word for word in [*words, answer] if fits_hard_mode(word, earlier, answer))
        return seat, {"type": "guess", "word": answer if rng.random() < 0.1 else word.upper()}

    def fetch(self, need, rng):
        return True

    def with_other_secrets(self, state, seat, rng):
        """Swaps letters throughout the answer and the rivals' guesses, which keeps every colour.

        Only the letters that `seat` has tried stay as they are.
        """
        if self.rules.version > 1:
            hidden = tuple(word.but(answer="", spelling="") for word in state.words)
            state = state.but(words=hidden, options=state.options.but(own_list="another"))
        if not state.still_playing:
            return state
        tried = "" if seat is None else "".join(state.players[seat].guesses)
        untried = [letter for letter in "abcdefghijklmnopqrstuvwxyzñäöü" if letter not in tried]
        swap = str.maketrans(dict(zip(untried, untried[1:] + untried[:1], strict=True)))
        answer = state.material.answer.translate(swap)
        players = tuple(
            player.model_copy(update={"guesses": tuple(w.translate(swap) for w in player.guesses)})
            for player in state.players
        )
        material = state.material.model_copy(update={"answer": answer, "spelling": answer.title()})
        return state.model_copy(update={"material": material, "players": players})


driver = FiveLettersDriver()
