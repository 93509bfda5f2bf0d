from concurrent.futures import ThreadPoolExecutor

from django.db import connections

from events import results, rounds, steps
from games.models import Game
from tests.support.events import going, make_event, players_of, points
from tests.support.factories import act


def at_once(function, *args):
    def run(_number):
        try:
            function(*args)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(run, range(3)))


def test_racing_threads_pair_each_round_once_and_count_each_result_once(transactional_db, host):
    event, _users = make_event(host, 6, rounds=2)
    at_once(rounds.pair, event)
    for number in (1, 2):
        at_once(steps.advance, event.pk)
        assert Game.objects.count() == event.tables.count() == 3 * number
        for game in going(event):
            act(game, players_of(game)[1], "resign")
            at_once(results.on_game_end, game)
    at_once(steps.advance, event.pk)
    event.refresh_from_db()
    assert event.is_finished and sum(points(event).values()) == 6
