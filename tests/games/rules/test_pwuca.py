import pytest

from games.rules import engine
from games.rules.contract import Facts, Illegal, Viewer
from games.rules.draws import Draws
from games.rules.pwuca import Pwuca
from games.rules.pwuca.model import Options, State

RULES = Pwuca()
WORDS = {"cat", "cats", "haste", "fasten", "look", "cafe"}
RARE_WORDS = {"tain"}


class Table:
    """Seats play in number order."""

    def __init__(self, seats=2, **options):
        self.state = State(
            options=Options(**options),
            order=tuple(range(seats)),
            penalties=(0,) * seats,
            opener=0,
            turn=0,
        )

    def act(self, seat, type, **fields):
        action = engine.read_stored_action(RULES, {"type": type, **fields})
        found = {need.name: fetch(need) for need in RULES.needs(self.state, seat, action)}
        step = RULES.apply(self.state, seat, action, Facts(0, found))
        self.state = step.state
        return step

    def spell(self, letters, side="right"):
        for letter in letters:
            self.act(self.state.turn, "letter", letter=letter, side=side)
        return self

    def refusal(self, seat, type, **fields):
        with pytest.raises(Illegal) as caught:
            self.act(seat, type, **fields)
        return caught.value.code

    def __getitem__(self, key):
        return RULES.view(self.state, Viewer(None))[key]

    @property
    def waiting(self):
        return RULES.waiting_on(self.state)


def fetch(need):
    if need.name == "example":
        return min((word for word in WORDS if need.params["fragment"] in word), default=None)
    known = WORDS | RARE_WORDS if need.name == "defends" else WORDS
    return {"valid": need.params["word"] in known}


def challenged(letters, seats=2, by=None, **options):
    table = Table(seats, **options).spell(letters)
    table.act(table.state.turn if by is None else by, "challenge")
    return table


def test_the_turn_order_is_drawn_from_the_seed():
    states = [RULES.setup(Options(), [None] * 3, {}, Draws(str(seed))) for seed in range(60)]
    assert len({state.order for state in states}) == 6
    assert all(state.turn == state.order[0] for state in states)


def test_letters_go_on_either_end():
    assert Table().spell("STE").spell("A", "left")["fragment"] == "aste"


def test_a_bluff_is_never_refused():
    assert Table().spell("qxzjqxzj")["fragment"] == "qxzjqxzj"


def test_cat_is_safe_and_cats_is_not():
    table = Table().spell("cat")
    assert table["penalties"] == ["", ""]
    table.spell("s")
    assert (table["penalties"], table["fragment"]) == (["", "P"], "")
    assert (table["last_round"]["reason"], table["last_round"]["word"]) == ("completed", "cats")


def test_the_minimum_length_governs_completing_and_defending():
    assert Table(min_length=3).spell("cat")["penalties"] == ["P", ""]
    assert Table(min_length=5).spell("cats")["penalties"] == ["", ""]
    assert challenged("ca", min_length=5).refusal(1, "defend", word="cats") == "too_short"


def test_refusals_outside_a_challenge():
    table = Table()
    assert table.refusal(1, "letter", letter="a") == "not_your_turn"
    assert table.refusal(1, "challenge") == "nothing_to_challenge"
    table.spell("a")
    assert table.refusal(0, "challenge") == "own_letter"
    assert table.refusal(0, "defend", word="haste") == "not_challenged"
    assert table.refusal(0, "concede") == "not_challenged"


@pytest.mark.parametrize("letter", ["", "ab", "1", "é", "a\n"])
def test_a_letter_is_one_of_a_to_z(letter):
    assert Table().refusal(0, "letter", letter=letter) == "bad_action"


def test_a_challenge_out_of_turn_stops_play():
    table = challenged("a", seats=3, by=2)
    assert table.waiting == [0]
    assert table.refusal(1, "letter", letter="s") == "challenge_open"
    assert table.refusal(1, "challenge") == "challenge_open"
    assert table.refusal(2, "concede") == "not_challenged"


@pytest.mark.parametrize(("fragment", "word"), [("ste", " FASTEN "), ("afe", "Café")])
def test_a_good_defence_gives_the_challenger_the_letter(fragment, word):
    table = challenged(fragment)
    table.act(0, "defend", word=word)
    assert table["penalties"] == ["", "P"]
    assert table["last_round"]["example"] is None


@pytest.mark.parametrize("answer", [{"type": "defend", "word": "steq"}, {"type": "concede"}])
def test_a_failed_defence_shows_what_would_have_worked(answer):
    table = challenged("ste")
    table.act(0, **answer)
    assert (table["penalties"], table["last_round"]["example"]) == (["P", ""], "fasten")


def test_a_short_or_unrelated_answer_can_be_tried_again():
    table = challenged("ste")
    assert table.refusal(0, "defend", word="ste") == "too_short"
    assert table.refusal(0, "defend", word="site") == "lacks_fragment"
    assert table.refusal(0, "defend", word="ha ste") == "not_letters"
    table.act(0, "defend", word="haste")
    assert table["penalties"] == ["", "P"]


def test_naming_the_fragment_itself_admits_a_completed_word():
    table = challenged("tain")
    table.act(1, "defend", word="tain")
    assert (table["penalties"], table["last_round"]["reason"]) == (["", "P"], "named_fragment")


def test_a_time_out_costs_a_letter_in_a_turn_and_in_a_defence():
    table = Table()
    table.act(0, "timeout")
    assert table["penalties"] == ["P", ""]
    table = challenged("ca")
    table.act(1, "timeout")
    assert (table["penalties"], table["last_round"]["example"]) == (["", "P"], "cafe")


def test_the_next_survivor_after_the_opener_opens():
    table = challenged("xx", seats=3, penalty_letters=1)
    table.act(1, "concede")
    assert (table["out"], table.waiting) == ([1], [2])
    assert table.refusal(1, "resign") == "out"
    assert table.spell("a").waiting == [0]


def test_five_letters_spell_pwuca_and_the_last_one_standing_wins():
    table = Table()
    for _ in range(5):
        assert RULES.outcome(table.state) is None
        table.spell("x" if table.waiting == [0] else "xx").act(1, "challenge")
        table.act(0, "concede")
    assert table["penalties"] == ["PWUCA", ""]
    assert RULES.outcome(table.state).ranks == (2, 1)


@pytest.mark.parametrize(("leaver", "opener"), [(0, 1), (2, 0)])
def test_a_round_restarts_when_the_defender_or_the_challenger_leaves(leaver, opener):
    table = challenged("a", seats=3, by=2)
    table.act(leaver, "resign")
    assert (table["fragment"], table["penalties"], table.waiting) == ("", [""] * 3, [opener])


def test_a_round_goes_on_when_someone_else_leaves():
    table = Table(4).spell("a")
    assert not table.act(3, "resign").restarts_clock
    table.act(1, "resign")
    assert (table["fragment"], table.waiting) == ("a", [2])
    table.act(2, "resign")
    assert RULES.outcome(table.state).ranks == (1, 3, 2, 4)
