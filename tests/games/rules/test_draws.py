from collections import Counter

from games.rules.draws import Draws


def test_a_seed_gives_the_same_draws_on_every_python():
    assert Draws("pwuca").shuffled(range(8)) == [7, 0, 6, 2, 1, 3, 4, 5]


def test_seeds_and_streams_differ():
    draws = [Draws("a"), Draws("b"), Draws("a", "later")]
    assert len({tuple(each.shuffled(range(20))) for each in draws}) == 3


def test_every_order_is_about_as_likely():
    counts = Counter(tuple(Draws(str(seed)).shuffled("abc")) for seed in range(6000))
    assert len(counts) == 6
    assert all(880 < count < 1120 for count in counts.values())
