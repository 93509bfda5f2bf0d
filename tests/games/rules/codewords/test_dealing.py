import itertools
from collections import Counter

import pytest

from dictionary.lexicon.codewords import card_words
from games.rules import engine
from games.rules.codewords.model import TEAM_COLOURS, Ending
from games.rules.codewords.options import Options
from games.rules.codewords.series import Series, deal, draw_words
from games.rules.codewords.turns import finish
from games.rules.contract import Illegal
from games.rules.draws import Draws
from tests.games.rules.codewords.table import BLUE, RED, RULES

PEOPLE = ["ada", "ben", "cy", "dot", "eve"]
TEAMS = [RED, BLUE, RED, BLUE, RED]


def start(series=None, people=PEOPLE, teams=TEAMS, seed="seed", **options):
    chosen = Options(**options)
    material = deal(series or Series(), chosen, [card_words("en")], people, teams, Draws(seed, "w"))
    return material, RULES.setup(chosen, teams, material, Draws(seed))


def play(series, winner, people=PEOPLE, teams=TEAMS):
    """The round's game masters, and what it hands on."""
    material, state = start(series, people, teams)
    state = finish(state, Ending(winner=winner, reason="all_found"), []).state
    return [people[seat] for seat in state.masters], Series.after(material, state, people)


def numbered(count, prefix="w"):
    return [f"{prefix}{number}" for number in range(count)]


def test_a_random_team_starts_with_nine_cards_against_eight():
    states = [start(seed=str(seed))[1] for seed in range(12)]
    for state in states:
        first, second = TEAM_COLOURS[state.turn], TEAM_COLOURS[1 - state.turn]
        assert Counter(state.colours) == {first: 9, second: 8, "white": 7, "black": 1}
    assert {state.turn for state in states} == {RED, BLUE}
    assert len({state.colours for state in states}) == 12


def test_every_size_scales_and_the_starting_team_has_one_more_card():
    for rows, columns in itertools.product(range(3, 9), repeat=2):
        state = start(rows=rows, columns=columns, assassins=2)[1]
        assert len(set(state.words)) == len(state.colours) == rows * columns
        assert state.cards_left(state.turn) == state.cards_left(1 - state.turn) + 1
        assert abs(state.cards_left(1 - state.turn) - rows * columns * 8 / 25) <= 0.5
        assert state.colours.count("black") == 2


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"assassins": 9}, "room for 8 assassins"),
        ({"rows": 3, "columns": 3, "assassins": 3}, "room for 2 assassins"),
        ({"rows": 2}, "rows"),
        ({"columns": 9}, "columns"),
        ({"hint_seconds": 5}, "hint_seconds.* 10"),
    ],
)
def test_impossible_settings_are_refused_with_the_reason(options, reason):
    with pytest.raises(Illegal, match=reason):
        engine.read_options(RULES, options)


def test_each_team_needs_a_game_master_and_a_guesser():
    with pytest.raises(Illegal, match="Each team needs two players"):
        start(teams=[RED, RED, RED, RED, BLUE])


def test_game_masters_rotate_and_points_add_up():
    series, masters = Series(), []
    for winner in [RED, BLUE, RED, RED]:
        pair, series = play(series, winner)
        masters.append(pair)
    assert masters == [["ada", "ben"], ["cy", "dot"], ["eve", "ben"], ["ada", "dot"]]
    assert (series.round, series.points, len(set(series.used))) == (5, (3, 1), 100)


def test_the_rotation_follows_people_to_other_seats_and_teams():
    series = play(Series(), RED)[1]
    assert play(series, RED, people=["ben", "ada", "eve", "cy", "dot"])[0] == ["eve", "cy"]


def test_a_round_dealt_again_keeps_its_game_masters_and_gets_new_words():
    masters, series = play(Series(), None)
    assert (series.round, series.points) == (1, (0, 0))
    again, series = play(series, BLUE)
    assert again == masters
    assert len(set(series.used)) == 50


@pytest.mark.parametrize("size", [25, 26, 49, 60, 100, 110])
def test_no_word_is_repeated_until_the_list_runs_out(size):
    words, used, dealt = numbered(size), [], []
    for number in range(12):
        cards, used = draw_words([words], used, 25, Draws(str(number)))
        assert len(set(cards)) == 25
        assert len(set(cards) & set(dealt[-25:])) == (max(0, 50 - size) if dealt else 0)
        dealt += cards
        assert len(set(dealt)) == min(size, len(dealt))
        assert len(used) <= size


def test_a_list_mixed_in_gives_half_of_the_cards_while_it_lasts():
    lists, used, shares = [numbered(20, "own"), card_words("en")], [], []
    for number in range(3):
        cards, used = draw_words(lists, used, 25, Draws(str(number)))
        shares.append(sum(card.startswith("own") for card in cards))
    assert shares == [13, 7, 0]


def test_a_word_in_both_lists_is_dealt_once():
    cards, _ = draw_words([numbered(20), numbered(25)], [], 25, Draws("seed"))
    assert sorted(cards) == sorted(numbered(25))


def test_one_list_running_out_does_not_bring_back_anothers_words():
    _, used = draw_words([numbered(30)], ["apple", *numbered(25)], 25, Draws("seed"))
    assert "apple" in used


def test_too_short_a_list_says_how_many_more_are_needed():
    with pytest.raises(Illegal, match="Add 7 more"):
        draw_words([numbered(18)], [], 25, Draws("seed"))
