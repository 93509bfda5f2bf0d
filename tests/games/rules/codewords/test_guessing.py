import pytest

from tests.games.rules.codewords.table import BLUE, CARDS, RED, RULES, Table


@pytest.mark.parametrize(("guessers", "needed"), [(1, 1), (2, 2), (3, 2), (4, 3), (9, 5)])
def test_a_card_turns_when_more_than_half_of_the_guessers_choose_it(guessers, needed):
    table = Table(seats=2 + 2 * guessers).hint()
    for seat in table.state.guessers(RED)[:needed]:
        assert table.turned == []
        table.vote(seat, "apple")
    assert table.turned == ["apple"]
    assert table.view()["votes"] == []


def test_votes_are_public_can_be_changed_and_make_no_other_vote_stale():
    table = Table(seats=8).hint()
    step = table.vote(2, "apple")
    assert not step.changes_position and not step.restarts_clock
    table.vote(4, "bank")
    table.act(2, "end_turn")
    assert table.view()["votes"] == [{"seat": 4, "index": 1}, {"seat": 2, "index": None}]
    table.act(4, "retract")
    assert table.view()["votes"] == [{"seat": 2, "index": None}]


def test_voting_twice_counts_once():
    table = Table(seats=6).hint()
    table.vote(2, "apple")
    table.vote(2, "apple")
    assert table.turned == []


def test_ending_the_turn_is_voted_on_likewise():
    table = Table(seats=6).hint()
    table.act(2, "end_turn")
    assert table.state.turn == RED
    table.act(4, "end_turn")
    assert table.waiting_on == [1]


def test_an_option_lets_any_one_guesser_decide():
    table = Table(seats=10, anyone_decides=True).hint()
    table.vote(6, "bank")
    assert table.turned == ["bank"]


@pytest.mark.parametrize("action", ["end_turn", "settle", "retract"])
def test_game_masters_and_the_other_team_never_vote(action):
    table = Table().hint()
    assert table.refusal(0, "vote", index=0).code == "seen_solution"
    assert table.refusal(0, action).code == "seen_solution"
    assert table.refusal(3, action).code == "not_your_turn"


def test_only_an_unturned_card_takes_votes():
    table = Table().hint()
    table.guess("apple")
    assert table.refusal(2, "vote", index=0).code == "already_turned"
    assert table.refusal(2, "vote", index=9).code == "no_such_card"


def test_thirty_seconds_after_the_first_vote_a_guesser_settles_for_the_leader():
    table = Table(seats=12).hint()
    assert table.refusal(2, "settle").code == "no_votes"
    table.vote(2, "apple")
    table.time += 29
    table.vote(4, "bank")
    table.vote(6, "bank")
    assert table.view()["settle_at"] == 1030
    assert table.refusal(2, "settle").code == "too_soon"
    table.time += 1
    assert table.act(8, "settle").events[0]["settled"]
    assert table.turned == ["bank"]


def test_the_earliest_choice_wins_a_tie():
    table = Table(seats=10).hint()
    for seat, word in [(2, "drum"), (4, "apple"), (6, "apple"), (8, "drum"), (2, "drum")]:
        table.vote(seat, word)
    table.time += 30
    assert table.view()["leading"] == {"index": 3}
    table.act(4, "settle")
    assert table.turned == ["drum"]


def test_the_wait_survives_a_changed_vote_and_starts_again_once_no_vote_stands():
    table = Table(seats=6).hint()
    table.vote(2, "apple")
    table.time += 40
    table.vote(2, "bank")
    assert table.view()["settle_at"] == 1030
    table.act(2, "retract")
    table.vote(2, "bank")
    assert table.view()["settle_at"] == 1070


def test_a_team_goes_on_for_as_long_as_it_finds_its_own_cards_on_one_clock():
    table = Table().hint(1)
    step = table.guess("apple", "bank", "car")
    assert table.waiting_on == [2]
    assert step.changes_position and not step.restarts_clock
    assert [team["cards_left"] for team in table.view()["teams"]] == [1, 3]


@pytest.mark.parametrize(("count", "turn"), [(1, BLUE), (2, RED), (0, RED), (None, RED)])
def test_an_option_stops_it_after_the_number_plus_one(count, turn):
    table = Table(limit_guesses=True).hint(count)
    table.guess("apple", "bank")
    assert table.state.turn == turn


@pytest.mark.parametrize("word", ["hook", "eagle"])
def test_a_white_card_or_the_other_teams_ends_the_turn(word):
    table = Table().hint()
    table.guess(word)
    assert table.waiting_on == [1]


def test_the_assassin_loses_at_once():
    table = Table().hint()
    table.guess("ice cream")
    assert table.outcome.ranks == (2, 1, 2, 1)
    assert table.state.points == (0, 1)


def test_a_team_wins_when_all_its_cards_are_turned():
    table = Table().hint()
    table.guess("apple", "bank", "car", "drum")
    assert table.outcome.ranks == (1, 2, 1, 2)
    assert table.state.points == (1, 0)


def test_it_wins_even_if_the_other_side_turns_the_last_one():
    table = Table().hint()
    table.guess("apple", "bank", "car", "hook")
    table.hint().guess("drum")
    assert table.view()["ending"] == {"winner": RED, "reason": "all_found"}


def test_only_game_masters_see_unturned_colours_until_the_end():
    table = Table().hint()
    table.guess("apple")
    assert table.known_colours(0) == table.known_colours(1) == CARDS
    assert table.known_colours(2) == table.known_colours(None) == {"apple": "red"}
    assert table.known_colours(None, hindsight=True) == CARDS
    table.guess("ice cream")
    assert table.known_colours(2) == table.known_colours(None) == CARDS


def test_a_time_out_ends_the_turn_and_turns_nothing():
    table = Table(seats=6)
    table.act(0, "timeout")
    table.hint().vote(3, "eagle")
    table.act(3, "timeout")
    assert (table.waiting_on, table.turned, table.view()["votes"]) == ([0], [], [])
    assert table.refusal(5, "timeout").code == "not_your_turn"


def test_hinting_and_guessing_have_their_own_clocks_or_else_the_tables():
    table = Table(hint_seconds=90)
    assert RULES.clock_seconds(table.state, 30) == 90
    assert RULES.clock_seconds(table.hint().state, 30) == 30
    assert RULES.clock_seconds(table.state, None) is None
    assert RULES.clock_seconds(Table(guess_seconds=45).hint().state, None) == 45
