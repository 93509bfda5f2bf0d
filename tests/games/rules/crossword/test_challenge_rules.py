import pytest

from games.rules.contract import Illegal
from games.rules.crossword import gcg
from games.rules.crossword.gcg.past import past_turns
from tests.games.rules.crossword.table import Table


def challenged(rule, **fields):
    """Seat 1 has played ZA across, making ZA, ZC and AA; of those only ZA is a word."""
    table = Table("CATXXXX", "ZASXXXX", dictionary="challenge", challenge_rule=rule)
    table.play("8H", "CAT")
    table.play("7H", "ZA")
    return table, table.act("challenge", **fields)


@pytest.mark.parametrize(
    ("rule", "turn", "bonus"), [("double", 1, 0), ("single", 0, 0), ("five_points", 0, 5)]
)
def test_a_wrong_challenge_costs_what_the_rule_says(rule, turn, bonus):
    table, step = challenged(rule, words=["za"])
    assert (table.state.turn, table.state.scores[1] - table.events[1]["total"]) == (turn, bonus)
    assert step.restarts_clock == (rule == "double")
    with pytest.raises(Illegal, match="no play to challenge"):
        table.act("challenge")


@pytest.mark.parametrize("fields", [{}, {"words": ["ZA", "zc"]}])
def test_one_bad_word_among_those_picked_takes_the_play_back(fields):
    table, step = challenged("five_points", **fields)
    assert (step.events[0]["type"], table.state.scores, table.state.turn) == (
        "withdrawn",
        (10, 0),
        0,
    )


@pytest.mark.parametrize("words", [[], ["CAT"], ["ZA", "QI"]])
def test_only_words_of_the_last_play_can_be_picked(words):
    with pytest.raises(Illegal, match="ZA, ZC, AA"):
        challenged("single", words=words)


def test_each_good_word_earns_five_once_and_a_play_that_goes_out_then_ends_the_game():
    table = Table("CATQ", "AS", bag="", dictionary="challenge", challenge_rule="five_points")
    table.play("8H", "CAT")
    table.play("K7", "AS")
    before = table.state.scores[1]
    table.act("challenge", words=["AS", "as", "CATS"])
    assert (table.state.ending, table.state.scores[1]) == ("went_out", before + 10 + 10)


@pytest.mark.parametrize(
    ("rule", "line", "causes"),
    [
        ("five_points", "(challenge) +5", [None, None]),
        ("single", "(challenge) +0", [None, None]),
        ("double", "(challenge) +0", [None, None, "challenge"]),
    ],
)
def test_a_gcg_file_tells_a_lost_challenge(rule, line, causes):
    table, _step = challenged(rule, words=["za"])
    text = gcg.write(gcg.record_of(table.state, table.events, ["Ann", "Bo"]))
    [told] = [each for each in text.splitlines() if "(challenge)" in each]
    assert told.startswith(">Bo:") and told.endswith(f"{line} {table.state.scores[1]}")
    record = gcg.read(text.encode())
    rescored = gcg.rescore(record)
    assert not rescored.mismatches
    assert [turn["cause"] for turn in past_turns(record, rescored)] == causes
