import json

from games.rules.contract import Outcome, Viewer
from tests.games.rules.wheel.table import RULES, Table, clued


def test_ten_words_then_the_highest_total_wins_and_equal_totals_draw():
    table = Table(3)
    for _ in range(10):
        assert table.outcome is None
        table.spin().solve(0).solve(1, flips=1).solve(2)
    assert table.outcome == Outcome((1, 3, 1), (60, 50, 60))


def test_a_short_topic_makes_a_short_race():
    table = Table(2, own=clued("cat", "dog"), other=clued("fig"))
    assert table["rounds"] == 2
    table.spin().solve(0).solve(1).spin().solve(0).solve(1, flips=2)
    assert table.outcome == Outcome((1, 2), (6, 4))


def test_each_player_opens_their_own_tiles():
    table = Table(2).spin()
    step = table.act("flip", 1, index=0)
    assert not step.changes_position and not step.restarts_clock
    assert (table.view(1)["tiles"][0], table.view(1)["credit"]) == (table.word[0], 5)
    assert table.view(0)["tiles"] == table.view(None)["tiles"] == [None] * 6
    assert table.view(0)["credit"] == 6


def test_the_word_is_shown_once_all_have_answered_while_scores_are_live():
    table = Table(2).spin().solve(0)
    assert table.waiting == [1]
    assert table.view(1)["players"][0]["total"] == 6
    assert table.refusal("answer", word="again") == "already_answered"
    assert table.refusal("spin") == "round_open"
    for seat in (1, None):
        log = [RULES.view_event(table.state, event, Viewer(seat)) for event in table.events]
        assert table.word not in json.dumps([table.view(seat), log])

    table.act("answer", 1, word="dragon")
    assert table.view(None)["word"] == table.word
    assert [player["answer"] for player in table.view(None)["players"]] == [table.word, "dragon"]


def test_only_the_host_chooses_the_topic_and_only_before_the_first_spin():
    table = Table(2, topic="", pets=clued("cat", "dog"), fruit=clued("fig", "plum"))
    assert table["topic"] in {"pets", "fruit"}
    assert table.refusal("topic", 1, topic="fruit") == "not_host"
    table.act("topic", topic="fruit")
    assert table.spin().refusal("topic", topic="pets") == "race_started"


def test_anyone_may_spin_and_so_does_a_time_out_between_words():
    table = Table(2)
    table.act("spin", 1)
    table.solve(0).solve(1).act("timeout", 0)
    assert (table["round"], table["in_round"]) == (2, True)


def test_a_leaver_holds_nobody_up_and_ranks_last():
    table = Table(3, own=clued("cat", "dog")).spin().solve(0, flips=1).solve(1, flips=2).solve(2)
    table.spin().solve(0, flips=2).solve(1, flips=2).act("resign", 2)
    assert table["word"] == table.word
    assert table.outcome == Outcome((1, 2, 3), (3, 2, 3))


def test_the_last_one_in_wins_and_sees_the_word():
    table = Table(2).spin().solve(0)
    table.act("resign", 0)
    assert table.outcome.ranks == (2, 1)
    assert table.view(1)["word"] == table.word
