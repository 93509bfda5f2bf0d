from tests.games.rules.codewords.table import BLUE, CARDS, RED, RULES, Table


def test_a_latecomer_joins_as_a_guesser_and_counts_in_the_majority():
    table = Table().hint()
    assert not table.join(RED).changes_position
    assert table.known_colours(4) == {}
    table.vote(4, "apple")
    assert table.turned == []
    table.guess("apple", "ice cream")
    table.vote(4, "ice cream")
    assert table.outcome.ranks == (2, 1, 2, 1, 2)


def test_with_no_team_named_the_smaller_one_takes_them():
    table = Table(seats=5)
    table.join()
    assert table.state.guessers(BLUE) == [3, 5]


def test_a_join_needs_room_and_a_real_team():
    assert Table(seats=20).refusal(20, "join").code == "full"
    assert Table().refusal(4, "join", team=2).code == "no_such_team"


def test_a_guesser_replaces_a_game_master_who_left_and_then_cannot_guess():
    table = Table(seats=6)
    assert table.refusal(4, "take_over").code == "has_master"
    table.act(0, "resign")
    assert (table.state.phase, table.waiting_on) == ("needs_master", [2, 4])
    assert table.known_colours(4) == table.known_colours(None) == {}
    assert table.act(4, "take_over").restarts_clock
    assert table.known_colours(4) == CARDS
    table.hint()
    assert table.refusal(4, "vote", index=0).code == "seen_solution"
    assert table.refusal(0, "vote", index=0).code == "out"


def test_a_team_finishes_its_guesses_without_its_game_master():
    table = Table(seats=6).hint()
    table.act(0, "resign")
    table.vote(2, "apple")
    table.vote(4, "apple")
    assert table.turned == ["apple"]


def test_a_new_game_masters_vote_no_longer_counts():
    table = Table(seats=8).hint()
    table.vote(2, "apple")
    table.act(0, "resign")
    table.act(2, "take_over")
    table.vote(4, "apple")
    assert table.turned == []


def test_a_guesser_who_leaves_takes_their_vote_and_may_leave_a_majority():
    table = Table(seats=6).hint()
    table.vote(2, "apple")
    table.vote(4, "hook")
    assert table.act(4, "resign").changes_position
    assert table.turned == ["apple"]


def test_a_team_without_a_guesser_stops_play_until_somebody_joins():
    table = Table(guess_seconds=60).hint()
    table.act(3, "resign")
    assert table.waiting_on == [1]
    assert RULES.clock_seconds(table.state, 30) is None
    assert table.refusal(2, "vote", index=0).code == "needs_player"
    assert table.join().restarts_clock
    table.guess("apple")
    assert (table.turned, table.state.guessers(BLUE)) == (["apple"], [4])


def test_the_last_guesser_takes_over_only_once_there_is_another():
    table = Table()
    table.act(0, "resign")
    assert table.refusal(2, "take_over").code == "last_guesser"
    table.join(RED)
    table.act(2, "take_over")
    assert table.waiting_on == [2]


def test_or_anybody_has_the_round_dealt_again_with_no_point():
    table = Table()
    assert table.refusal(1, "redeal").code == "can_go_on"
    table.act(2, "resign")
    table.act(1, "redeal")
    assert table.outcome.void
    assert table.state.points == (0, 0)


def test_a_round_is_void_once_a_whole_team_has_left_or_its_last_player_is_skipped():
    for last_move in ("resign", "timeout"):
        table = Table()
        table.act(2, "resign")
        table.act(0, last_move)
        assert table.outcome.void
