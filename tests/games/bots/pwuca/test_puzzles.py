from datetime import date

from games.bots.pwuca.puzzles import puzzle_of, puzzles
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
