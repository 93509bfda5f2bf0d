from collections import Counter

import pytest

from games.rules.contract import Viewer
from games.rules.crossword.board import tiles_on
from games.rules.crossword.tiles import on_rack
from tests.games.rules.crossword.table import RULES, Table, random_game


def test_whoever_goes_out_gains_what_the_others_lose():
    table = Table("AT", "Q", "AE", bag="")
    table.play("8H", "AT")
    assert [(event["seat"], event["score"]) for event in table.events[1:]] == [
        (0, 12),
        (1, -10),
        (2, -2),
    ]
    assert (table.outcome.scores, table.outcome.ranks) == ((16, -10, -2), (1, 3, 2))


def test_six_scoreless_turns_end_it_and_each_loses_their_own_rack():
    table = Table("?AEEOTT", "EIOQRRT")
    for turn in ("pass", "timeout", "pass", "pass", "pass"):
        table.act(turn)
    assert table.outcome is None
    table.act("pass")
    assert (table.outcome.scores, table.outcome.ranks) == ((-6, -16), (1, 2))


def test_exchanges_and_plays_worth_nothing_are_scoreless_and_points_reset_the_count():
    table = Table("??SSSSS", "EEEEEEE")
    table.play("8H", "at")
    table.act("exchange", letters="E")
    assert table["scoreless_left"] == 4
    table.play("8H", "..S")
    assert table["scoreless_left"] == 6


def test_300_to_300_is_a_draw():
    table = Table("AT", "Q", bag="", scores=(286, 310))
    table.play("8H", "AT")
    assert (table.outcome.scores, table.outcome.ranks) == ((300, 300), (1, 1))


def test_whoever_resigns_loses_whatever_the_score():
    table = Table("AT", "Q", scores=(10, 300))
    table.act("resign", seat=1)
    assert (table.outcome.ranks, table.outcome.scores) == ((1, 2), (10, 300))


def test_the_others_play_on_after_a_resignation_and_its_rack_counts_for_nobody():
    table = Table("Z", "AT", "Q", "X", bag="")
    assert not table.act("resign", seat=3).restarts_clock
    table.act("resign", seat=0)
    assert table.refusal("resign", seat=0).code == "out"
    table.play("8H", "AT")
    assert (table.outcome.scores, table.outcome.ranks) == ((0, 14, -10, 0), (3, 1, 2, 4))


def test_racks_and_exchanged_tiles_are_told_only_after_the_end():
    table = Table("QAT", "E")
    event = table.act("exchange", letters="Q").events[0]
    for seat in (None, 0, 1):
        told = RULES.view_event(table.state, event, Viewer(seat))
        assert (told["count"], "Q" in str(told), table["racks"]) == (1, False, None)
    table.act("resign")
    assert RULES.view_event(table.state, event, Viewer(None))["letters"] == "Q"
    assert table["racks"] == [["A", "T", "E"], ["E"]]


@pytest.mark.parametrize("seed", range(30))
def test_tiles_are_conserved_and_the_events_add_up_to_the_scores(seed):
    states, events = random_game(seed)
    for state in states:
        tiles = state.bag + "".join(state.racks) + tiles_on(state.board)
        assert Counter(map(on_rack, tiles)) == Counter(state.equipment.tiles.all_tiles())
    totals = [0] * len(states[-1].scores)
    for event in events:
        totals[event["seat"]] += event["score"]
        assert event["total"] == totals[event["seat"]]
    assert tuple(totals) == states[-1].scores
