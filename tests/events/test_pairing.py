import random
from collections import Counter
from itertools import combinations

import pytest

from events.models import points_text
from events.pairing import round_robin, swiss
from events.rosters import names_in
from events.standings import Meeting, points_of, standings

WON, DRAWN, LOST = (1, 0), (0.5, 0.5), (0, 1)


def played(pairs, rng):
    return [Meeting(a, b, WON if b is None else rng.choice([WON, LOST, DRAWN])) for a, b in pairs]


def all_pairings(players):
    """Every way to pair them, by brute force. None is the bye."""
    players = [*players, *[None] * (len(players) % 2)]
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_pairings([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


def repeats(pairs, past):
    met = {frozenset((each.first, each.second)) for each in past}
    return sum(frozenset(pair) in met for pair in pairs)


def leads(past):
    firsts = Counter()
    for each in past:
        if each.second is not None:
            firsts.update({each.first: 1, each.second: -1})
    return firsts


@pytest.mark.parametrize("seed", range(30))
def test_nobody_meets_twice_or_gets_a_second_bye_while_that_can_be_avoided(seed):
    rng, past = random.Random(seed), []
    players = list(range(1, rng.randint(3, 8) + 1))
    for number in range(5):
        pairs = swiss(players, past)
        assert sorted(each for pair in pairs for each in pair if each) == sorted(players)
        if repeats(pairs, past):
            assert all(repeats(other, past) for other in all_pairings(players))
        past += played(pairs, rng)
        if len(players) > 3 and rng.random() < 0.3:
            players.remove(rng.choice(players))
        if rng.random() < 0.3:
            players.append(20 + number)
            past.append(Meeting(20 + number, None, (0.5, 0)))


@pytest.mark.parametrize("count", [3, 4, 5, 6, 7, 8])
def test_a_small_field_can_be_paired_all_the_way_to_a_round_robin(count):
    for seed in range(8):
        rng, past, rounds = random.Random(seed), [], count - 1 + count % 2
        players = rng.sample(range(100), count)
        for left in range(rounds, 0, -1):
            pairs = swiss(players, past, left)
            assert not repeats(pairs, past)
            past += played(pairs, rng)


def test_equal_scores_meet_and_first_moves_are_balanced():
    players, past, rng = list(range(32)), [], random.Random(1)
    for _round in range(4):
        pairs, points = swiss(players, past), points_of(past)
        assert all(points[first] == points[second] for first, second in pairs)
        past += [Meeting(a, b, rng.choice([WON, LOST])) for a, b in pairs]
        assert max(map(abs, leads(past).values())) <= 2
    assert sum(lead == 0 for lead in leads(past).values()) >= 24


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    past = [Meeting(1, 2, WON), Meeting(3, 4, DRAWN), Meeting(5, None, WON)]
    assert swiss([1, 2, 3, 4, 5], past)[-1] == (2, None)


@pytest.mark.parametrize("count", range(2, 21))
def test_in_a_round_robin_all_meet_once_and_move_first_in_half(count):
    rounds = round_robin(range(count))
    pairs = [pair for each in rounds for pair in each]
    assert sorted(tuple(sorted(pair)) for pair in pairs) == list(combinations(range(count), 2))
    assert all(len({p for pair in each for p in pair}) == 2 * len(each) for each in rounds)
    assert max(map(abs, leads([Meeting(*pair) for pair in pairs]).values())) <= 1


def test_ties_go_by_sonneborn_berger_or_by_spread():
    past = [
        Meeting(1, 2, WON, 10),
        Meeting(3, 4, WON, 200),
        Meeting(1, 3, LOST, -5),
        Meeting(2, 4, WON, 90),
        Meeting(5, None, WON),
    ]

    def order(by_spread):
        return [
            (s.place, s.player, s.tie_break) for s in standings([1, 2, 3, 4, 5], past, by_spread)
        ]

    assert order(False) == [(1, 3, 1), (2, 1, 1), (3, 2, 0), (3, 5, 0), (5, 4, 0)]
    assert order(True) == [(1, 3, 205), (2, 2, 80), (3, 1, 5), (4, 5, 0), (5, 4, -290)]


def test_a_leader_who_resigns_gains_no_spread():
    ranked = standings([1, 2], [Meeting(1, 2, LOST, 80)], by_spread=True)
    assert [(each.player, each.tie_break) for each in ranked] == [(2, 0), (1, 0)]


def test_points_are_written_with_fractions():
    assert [points_text(each) for each in (0, 0.5, 1, 2.5, 3.25)] == ["0", "½", "1", "2½", "3¼"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ana\nJosé Luis\nZoë",
        "\ufeffName\r\n Ana \r\n\r\nJosé\u00a0Luis\r\nZoë\r\n",
        "1. Ana\n2) José Luis\n3 Zoë",
        "• Ana\n- José Luis\n* Zoë",
        "Ana, José Luis; Zoë,",
        "1\tAna\tana@example.org\n2\tJosé\tLuis\tj@example.org\n3\tZoë\t",
        '"Ana",\n"José Luis",\n"Zoe\u0308"',
    ],
)
def test_a_roster_reads_as_people_paste_it(pasted):
    assert names_in(pasted) == ["Ana", "José Luis", "Zoë"]


def test_a_comma_within_a_line_is_part_of_a_name():
    assert names_in("Ortiz, Ana\nWu, Li") == ["Ortiz, Ana", "Wu, Li"]
