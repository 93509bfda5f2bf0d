import json
import random
from collections import Counter

import pytest

from dictionary.lexicon.alphabets import to_tiles
from dictionary.lexicon.five_letters import guesses
from games.rules import engine
from games.rules.contract import Facts, Illegal, Viewer
from games.rules.draws import Draws
from games.rules.fiveletters import FiveLetters
from games.rules.fiveletters.marks import mark

RULES = FiveLetters()
COLOURS = {"correct": "G", "misplaced": "Y", "incorrect": "-"}
MISSES = ["quick", "jumpy", "vivid", "fuzzy", "blank", "wring"]


def drawn(marks):
    return "".join(COLOURS[one] for one in marks)


class Table:
    def __init__(self, spelling, seats=1, **options):
        options = engine.read_options(RULES, options)
        answer = to_tiles(spelling, options.language)
        material = {"answer": answer, "spelling": spelling, "dealt_at": 100.0}
        self.state = RULES.setup(options, [None] * seats, material, Draws("seed"))
        self.time = 100.0
        self.events = []

    def act(self, seat, raw, after=10):
        action = engine.read_stored_action(RULES, raw)
        found = {
            need.name: need.params["word"] in guesses(need.params["language"])
            for need in RULES.needs(self.state, seat, action)
        }
        self.time += after
        step = RULES.apply(self.state, seat, action, Facts(self.time, found))
        self.state = step.state
        self.events += step.events
        return step

    def guess(self, *words, seat=0, after=10):
        for word in words:
            self.act(seat, {"type": "guess", "word": word}, after)
        return drawn(self.view(seat)["rows"][-1]["marks"])

    def refusal(self, word, seat=0):
        with pytest.raises(Illegal) as refused:
            self.guess(word, seat=seat)
        return refused.value

    def view(self, seat=0, hindsight=False):
        return RULES.view(self.state, Viewer(seat, hindsight))

    def all_seen_by(self, seat, hindsight=False):
        log = [RULES.view_event(self.state, e, Viewer(seat, hindsight)) for e in self.events]
        return json.dumps([self.view(seat, hindsight), log])

    @property
    def ranks(self):
        outcome = RULES.outcome(self.state)
        return outcome and outcome.ranks


@pytest.mark.parametrize(
    ("language", "answer", "guess", "colours"),
    [
        ("en", "those", "GEESE", "---GG"),
        ("en", "dread", "ADDED", "YY-YG"),
        ("en", "cynic", "CECUM", "G-Y--"),
        ("en", "crepe", " Crêpe ", "GGGGG"),
        ("es", "lápiz", "LAPIZ", "GGGGG"),
        ("es", "lápiz", "LA\u0301PIZ", "GGGGG"),
        ("es", "araña", "ARANA", "GGG-G"),
        ("es", "araña", "ARAN\u0303A", "GGGGG"),
        ("es", "nadar", "ARAÑA", "YYY--"),
        ("de", "Glück", "GLÜCK", "GGGGG"),
        ("de", "Glück", "DRUCK", "---GG"),
        ("de", "groß", "GROSS", "GGGGG"),
        ("de", "groß", "GROẞ", "GGGGG"),
        ("fr", "écran", "ECRAN", "GGGGG"),
        ("fr", "cœur", "COEUR", "GGGGG"),
        ("fr", "cœur", "CŒUR", "GGGGG"),
    ],
)
def test_colours(language, answer, guess, colours):
    assert Table(answer, language=language).guess(guess) == colours


def test_a_letter_colours_as_many_tiles_as_both_words_hold():
    rng = random.Random(1)
    for _ in range(2000):
        guess, answer = ("".join(rng.choices("abc", k=5)) for _ in range(2))
        marks = mark(guess, answer)
        lit = Counter(c for c, one in zip(guess, marks, strict=True) if one != "incorrect")
        assert lit == Counter(guess) & Counter(answer)
        assert [one == "correct" for one in marks] == list(map(str.__eq__, guess, answer))


@pytest.mark.parametrize(
    ("word", "code"),
    [
        ("", "too_short"),
        ("cat", "too_short"),
        ("cranes", "too_long"),
        ("cr4ne", "not_letters"),
        ("cr ane", "not_letters"),
        ("слово", "not_letters"),
        ("xqzzy", "not_a_word"),
    ],
)
def test_a_bad_guess_says_why_and_costs_no_try(word, code):
    table = Table("those")
    assert table.refusal(word).code == code
    assert table.view()["rows"] == []


def test_the_answer_wins_even_when_the_list_no_longer_holds_it():
    assert Table("xqzzy").guess("xqzzy") == "GGGGG"


@pytest.mark.parametrize("tries", [5, 6])
def test_the_last_try_can_win_or_lose(tries):
    for last, ranks in [("those", (1,)), ("geese", (2,))]:
        table = Table("those", tries=tries)
        table.guess(*MISSES[: tries - 1])
        assert table.ranks is None
        assert "those" not in table.all_seen_by(0)
        table.guess(last)
        assert table.ranks == ranks
        assert table.view()["answer"] == "those"


@pytest.mark.parametrize(
    ("answer", "earlier", "guess", "reason"),
    [
        ("cynic", ["cecum"], "candy", "your guess must contain C 2 times."),
        ("those", ["geese"], "shoes", "letter 4 must be S."),
        ("those", ["quick", "brain", "tulip"], "chose", "letter 1 must be T."),
        ("those", ["about"], "chose", "your guess must contain T."),
    ],
)
def test_hard_mode_refuses_a_guess_that_drops_a_hint(answer, earlier, guess, reason):
    hard, easy = Table(answer, hard_mode=True), Table(answer)
    hard.guess(*earlier)
    assert str(hard.refusal(guess)) == f"Hard mode: {reason}"
    easy.guess(*earlier, guess)
    assert len(easy.view()["rows"]) == len(hard.view()["rows"]) + 1


def test_hard_mode_does_not_add_up_one_letter_seen_in_two_rows():
    table = Table("those", hard_mode=True)
    assert table.guess("input", "tardy", "tough") == "GY--Y"


def test_a_race_goes_to_fewest_guesses_then_time_and_failures_share_last_place():
    table = Table("those", seats=6)
    table.guess("geese", "quick", "those", seat=0)
    table.guess("geese", "those", seat=2)
    table.guess("quick", "those", seat=1)
    table.guess(*MISSES, seat=3)
    table.act(4, {"type": "resign"})
    assert RULES.waiting_on(table.state) == [5]
    table.act(5, {"type": "timeout"})
    assert table.ranks == (3, 2, 1, 4, 4, 4)
    assert [player["seconds"] for player in table.view()["players"][:4]] == [30, 70, 50, None]


def test_solving_in_the_same_instant_is_a_draw():
    table = Table("those", seats=2)
    table.guess("those", seat=0)
    table.guess("those", seat=1, after=0)
    assert table.ranks == (1, 1)


def test_nobody_wins_a_race_that_all_fail():
    table = Table("those", seats=2)
    table.guess(*MISSES, seat=0)
    table.guess(*MISSES, seat=1)
    assert table.ranks == (2, 2)


def test_rivals_see_colours_but_no_letters_until_the_race_ends():
    table = Table("those", seats=3)
    table.guess("geese", "those", seat=0)
    table.guess(*MISSES, seat=1)
    assert table.refusal("those", seat=1).code == "done"
    for seat in (1, 2, None):
        assert drawn(table.view(seat)["players"][0]["rows"][0]["marks"]) == "---GG"
        assert "those" not in table.all_seen_by(seat)
        assert "geese" not in table.all_seen_by(seat)
    table.act(2, {"type": "resign"})
    for seat in (1, 2, None):
        assert table.view(seat)["answer"] == "those"
        assert table.view(seat)["players"][0]["rows"][0]["word"] == "geese"


def test_a_guess_neither_makes_a_rivals_stale_nor_gives_them_more_time():
    table = Table("those", seats=2, tries=5)
    step = table.act(0, {"type": "guess", "word": "geese"})
    assert not step.changes_position
    assert not step.restarts_clock
    assert RULES.clock_seconds(table.state, 30) == 150
    assert RULES.clock_seconds(table.state, None) is None


def test_a_replay_of_a_finished_race_shows_every_letter():
    table = Table("those", seats=2)
    table.guess("geese")
    assert "geese" in table.all_seen_by(1, hindsight=True)
