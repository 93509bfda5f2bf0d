import json

import pytest

from games.rules.contract import Illegal, Outcome
from games.rules.wheel import model
from tests.games.rules.wheel.table import RULES, Table, clued


def at_eleven():
    table = Table().spin().solve().spin().solve(flips=1).spin()
    assert table["score"] == 11
    return table


def test_six_letters_with_two_tiles_opened_add_four():
    table = Table().spin()
    assert table["credit"] == 6
    assert table.solve(flips=2)["score"] == 4
    assert table["result"] == "right"


def test_a_wrong_answer_at_eleven_gives_zero_and_keeps_the_peak():
    table = at_eleven()
    table.act("answer", word="dragon")
    assert (table["score"], table["players"][0]["peak"], table["result"]) == (0, 11, "wrong")
    assert "".join(table["tiles"]) == table["word"] == table.word


def test_opening_every_tile_at_eleven_leaves_eleven():
    table = at_eleven()
    for index in range(6):
        table.act("flip", index=index)
    assert (table["score"], table["result"], table["in_round"]) == (11, "opened", False)


def test_opening_the_same_tile_twice_costs_one_point():
    table = Table().spin()
    table.act("flip", index=3)
    table.act("flip", index=3)
    assert table["credit"] == 5
    assert table["tiles"] == [None, None, None, table.word[3], None, None]


def test_a_time_out_scores_nothing_and_keeps_the_total():
    table = at_eleven()
    table.act("timeout")
    assert (table["score"], table["result"], table["word"]) == (11, "timeout", table.word)


def test_no_clock_runs_between_words():
    table = Table()
    assert RULES.clock_seconds(table.state, 30) is None
    assert RULES.clock_seconds(table.spin().state, 30) == 30


@pytest.mark.parametrize("empty", ["", "   ", "\t\n", "?!", "\0", "\u200b"])
def test_an_empty_answer_is_refused_and_costs_nothing(empty):
    table = at_eleven()
    assert table.refusal("answer", word=empty) == "empty_answer"
    assert (table["score"], table["credit"], table["in_round"]) == (11, 6, True)


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("hair dryer", "  HAIR   Dryer "),
        ("hair dryer", "hairdryer"),
        ("x-ray", "x ray"),
        ("crème brûlée", "CREME BRULEE"),
        ("cafe", "cafe\u0301"),
        ("straße", "STRASSE"),
        ("smørrebrød", "smorrebrod"),
        ("o'clock", "o’clock"),
        ("кошка", "КОШКА"),
    ],
)
def test_case_accents_and_spaces_do_not_matter(word, typed):
    table = Table(own=clued(word)).spin()
    table.act("answer", word=typed)
    assert table["result"] == "right"


def test_a_phrase_shows_its_gaps_for_free():
    table = Table(own=clued("hair dryer")).spin()
    table.act("flip", index=4)
    assert table["tiles"] == [None] * 4 + [" "] + [None] * 5
    assert table["credit"] == 9


def test_a_letter_and_its_marks_share_a_tile():
    assert Table(own=clued("किताब")).spin()["tiles"] == [None] * 3


def test_a_round_takes_no_spin_and_no_round_takes_no_play():
    table = Table()
    assert table.refusal("flip", index=0) == table.refusal("answer", word="a") == "no_round"
    assert table.spin().refusal("spin") == "round_open"
    assert table.refusal("flip", index=6) == table.refusal("flip", index=-1) == "no_such_tile"


def test_spinning_with_no_topic_asks_for_one():
    table = Table(topic="")
    assert table.refusal("spin") == "no_topic"
    assert table.refusal("topic", topic="dragons") == "unknown_topic"


def test_an_unknown_topic_cannot_start_a_game():
    with pytest.raises(Illegal, match="no such topic"):
        Table(topic="dragons")


def test_a_new_topic_applies_from_the_next_word():
    table = Table(pets=clued("cat", "dog"), fruit=clued("fig", "plum")).spin()
    table.act("topic", topic="fruit")
    assert table.word in {"cat", "dog"}
    assert table.solve().spin().word in {"fig", "plum"}


def test_an_exhausted_topic_is_announced_and_leaves_the_menu():
    table = Table(pets=clued("cat", "dog"), fruit=clued("fig")).spin()
    assert table["topics"][0] == {"slug": "pets", "name": "Pets", "size": 2, "left": 1, "best": 0}
    table.solve().spin().solve()
    assert {"type": "exhausted", "topic": "Pets"} in table.events
    assert [topic["slug"] for topic in table["topics"]] == ["fruit"]
    assert (table["topic"], table["just_exhausted"]) == (None, "Pets")
    assert table.refusal("topic", topic="pets") == "topic_exhausted"


def test_no_word_repeats_across_topics_and_the_game_ends_with_the_last():
    table = Table(pets=clued("cat", "café"), more=clued("cafe", "cat", "fig"))
    words = [table.spin().solve().word for _ in range(2)]
    table.act("topic", topic="more")
    assert table.spin().outcome is None
    assert sorted([*words, table.solve().word]) == ["café", "cat", "fig"]
    assert table.outcome == Outcome((1,), (10,))


def test_a_game_ends_at_the_limit_of_words(monkeypatch):
    monkeypatch.setattr(model, "MAX_SOLO_WORDS", 2)
    assert Table().spin().solve().spin().solve().outcome == Outcome((1,), (12,))


def test_finishing_in_a_round_shows_the_word_and_keeps_the_total():
    table = at_eleven()
    table.act("resign")
    assert (table.outcome, table["word"]) == (Outcome((1,), (11,)), table.word)


def test_finishing_before_the_first_word_counts_for_nothing():
    table = Table()
    table.act("resign")
    assert table.outcome.void


def test_neither_view_nor_log_holds_the_word_in_play():
    table = Table(own=[("bake", "To cook until baked.")]).spin()
    assert table["clue"] == "To cook until *****."
    assert "bake" not in json.dumps([table.view(), table.view(None), table.events])
    assert table.solve()["definition"] == "To cook until baked."
