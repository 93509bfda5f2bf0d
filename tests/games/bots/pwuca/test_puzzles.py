from datetime import date

from games.bots.pwuca.puzzles import puzzle_of, puzzles
from games.bots.pwuca.rated_puzzles import next_puzzle, pools
from games.bots.pwuca.solution import EVERYDAY


def test_a_year_of_puzzles_each_have_one_winning_letter_among_others(standard):
    found = puzzles(standard)
    assert len(set(found)) == len(found) > 365
    for fragment in found[::5]:
        [winning] = standard.winning_letters(fragment)
        assert standard.is_sayable(fragment) and not standard.completes(fragment)
        assert standard.is_sayable(winning.fragment, EVERYDAY)
        assert len(standard.safe_letters(fragment)) > 3
        assert standard.safe_letters(winning.fragment)


def test_the_day_decides_the_puzzle(folder):
    first, again, second = (puzzle_of(date(2030, 1, day), folder) for day in (1, 1, 2))
    assert first == again != second


def test_rated_puzzles_can_be_won_and_follow_the_rating(standard, folder):
    letters, alive, dead = pools(folder)
    assert all(standard.winning_letters(each.fragment) for each in [*letters[::20], *alive[::20]])
    assert not any(standard.is_alive(each.fragment) for each in dead)
    assert not any(standard.completes(each.fragment) for each in [*letters, *alive, *dead])
    tried, kinds = set(), set()
    for seed, rating in enumerate(range(900, 2100, 40)):
        kind, fragment, difficulty = next_puzzle(rating, tried, str(seed), folder)
        assert fragment not in tried and abs(difficulty - rating) < 100
        tried.add(fragment)
        kinds.add((kind, standard.is_alive(fragment)))
    assert kinds == {("letter", True), ("bluff", True), ("bluff", False)}
