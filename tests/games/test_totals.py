"""The stored totals, against what the seats themselves say."""

import random
from collections import Counter, defaultdict
from itertools import accumulate, groupby

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests import merge_guest
from accounts.leaving import delete_account, export
from accounts.models import User
from games import people
from games.archive import counting, profiles, ratings, totals
from games.archive.models import Rivalry, Totals
from games.kinds.fiveletters.records import records_of
from games.models import Ending, Game, RatingChange, rating_points
from games.play import endings, interventions
from games.tables.table import Table
from tests.support.factories import GuestFactory, UserFactory, act, client_of, make_game
from tests.support.migrating import run_step


def runs_of_wins(wins):
    """The current streak, and the best."""
    runs = [len(list(run)) * has_won for has_won, run in groupby(wins)]
    return runs[-1], max(runs)


def plain_records(user):
    found = {}
    decided = user.seats.filter(label="").exclude(result="").order_by("game__ended_at")
    for slug in {seat.kind for seat in decided}:
        seats = [seat for seat in decided if seat.kind == slug]
        moments = [("crown", seat.game_id) for seat in seats if seat.result == "win"][:1]
        best = max(seats, key=lambda seat: seat.score or 0)
        moments += [("star", best.game_id)] * ((best.score or 0) > 0)
        changes = RatingChange.objects.filter(rating__user=user, rating__kind=slug).order_by("pk")
        points = [rating_points(mu) for mu in accumulate([25, *(c.mu_change for c in changes)])]
        if peak := points.index(max(points)):
            moments.append(("flame", changes[peak - 1].game_id))
        found[slug] = (
            Counter(seat.result for seat in seats),
            runs_of_wins(seat.result == "win" for seat in seats),
            moments,
            (min(points), max(points), len(points)) if changes else None,
        )
    return found


def plain_rivalries(user):
    found = defaultdict(Counter)
    for seat in user.seats.exclude(result=""):
        for other in seat.game.seats.exclude(user=user).exclude(user=None):
            if seat.team is None or seat.team != other.team:
                how = "ahead" if seat.rank < other.rank else "behind"
                found[other.user_id].update(["games", "level" if seat.rank == other.rank else how])
    return found


def check(user):
    shown = {
        each.kind.slug: (
            each.results,
            (each.streak, each.best_streak),
            [(moment.icon, moment.game_id) for moment in each.moments],
            each.chart and (each.chart.low, each.chart.high, len(each.chart.points.split())),
        )
        for each in profiles.records(user)
    }
    assert shown == plain_records(user)
    rivalries = {
        row["rival"]: Counter({name: row[name] for name in ("games", "ahead", "level", "behind")})
        for row in totals.rivalries_of(user)
    }
    assert rivalries == plain_rivalries(user)
    if tries := list(user.word_attempts.order_by("pk").values_list("solved_in", flat=True)):
        practice = records_of(user)[None]
        assert (practice.played, practice.solved_in) == (len(tries), Counter(filter(None, tries)))
        assert (practice.streak, practice.best_streak) == runs_of_wins(map(bool, tries))


def win(winner, *losers, **setup):
    game = make_game([winner, *losers], **setup)
    finish(game, losers)
    return game


def finish(game, losers):
    for loser in losers:
        if Game.objects.playing().filter(pk=game.pk).exists():
            interventions.withdraw(game.pk, loser)
    game.refresh_from_db()
    if game.is_playing and game.kind == "fiveletters":
        last = game.seats.get(number=game.waiting_on[0]).user
        act(game, last, "guess", word=game.material["answer"])


def stored_results(user):
    """Without catching up."""
    row = Totals.objects.get(user=user)
    return None if row.is_stale else row.by_kind["pwuca"]["results"]


@pytest.mark.parametrize("seed", range(2))
def test_totals_match_the_seats_whatever_happens(db, seed):
    rng = random.Random(seed)
    users, going = [*UserFactory.create_batch(5), *GuestFactory.create_batch(2)], []
    for step in range(24):
        slug = rng.choice(["pwuca", "pwuca", "fiveletters", "crossword", "codewords"])
        players = rng.sample(users, 4 if slug == "codewords" else rng.choice([2, 2, 3]))
        going.append(make_game(players, slug, is_rated=rng.random() < 0.7))
        while going and rng.random() < 0.7:
            game = going.pop(rng.randrange(len(going)))
            seated = [seat.user for seat in Table.load(game.pk).seats if seat.user_id]
            if rng.random() < 0.1:
                interventions.abort(game.pk, "moderator")
            finish(game, rng.sample(seated, len(seated) - 1))
        if step in (10, 18):
            merge_guest(users.pop(), users[0])
        if step == 21:
            delete_account(users.pop())
        if step % 7 == 6:
            rated = Game.objects.filter(is_rated=True, status="finished").order_by("started_at")
            for game in rated[:1]:
                ratings.annul(game)
        rng.choice([endings.tell_listeners, totals.recount_stale, lambda: check(users[0])])()
    assert Rivalry.objects.exists() and RatingChange.objects.exists()
    for user in users:
        check(user)


def test_a_best_score_is_kept_until_it_is_beaten():
    tally = counting.Tally()
    for game_id, score in [("a", None), ("b", -5), ("c", 30), ("d", 30), ("e", 10)]:
        tally.add_result(game_id, "loss", score, timezone.now())
    assert tally.best_score == ("c", 30)


def test_the_chart_forgets_old_games_and_the_peak_does_not():
    tally = counting.Tally()
    for number, change in enumerate([5] + [-0.025] * 150):
        tally.add_rating_change(str(number), change)
    assert (tally.recent_ratings, tally.highest_rating) == ([*range(1649, 1549, -1)], ("0", 1700))


def test_a_profile_reads_no_past_game(host, member):
    win(host, member, is_rated=True)
    check(host)
    win(host, member, game="fiveletters")
    endings.tell_listeners()
    client = client_of(host)
    with CaptureQueriesContext(connection) as queries:
        assert len(client.get("/players/host").context["records"]) == 2
    for table in ("games_seat", "games_game", "games_ratingchange"):
        reads = [each["sql"] for each in queries if f'FROM "{table}"' in each["sql"]]
        assert all('FROM "games_ending"' in sql for sql in reads)


def test_a_game_counts_once_though_a_page_and_the_listener_both_take_it(host, member):
    check(host)
    win(host, member)
    claimed = Ending.objects.get(listener__endswith="add_game")
    check(host)
    endings._tell(claimed)
    assert stored_results(host) == {"win": 1}


def test_a_listener_that_dies_half_way_counts_nothing(host, member, monkeypatch):
    check(host)
    check(member)
    win(host, member)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Ending, "delete", lambda _ending: exit())
        endings._tell(Ending.objects.get(listener__endswith="add_game"))
    assert not Rivalry.objects.exists()
    endings.tell_listeners()
    assert [stored_results(host), stored_results(member)] == [{"win": 1}, {"loss": 1}]


def test_games_that_are_heard_out_of_order_keep_their_streak(host, member):
    check(host)
    games = [win(member, host), win(host, member)]
    for game in reversed(games):
        endings._tell(Ending.objects.get(game=game, listener__endswith="add_game"))
    assert profiles.records(host)[0].streak == 1


def test_a_game_that_is_counted_during_a_recount_is_not_lost(host, member, monkeypatch):
    win(host, member)
    rivalries_in, meanwhile = counting.rivalries_in, [member]

    def slowly(*args):
        found = rivalries_in(*args)
        if meanwhile:
            win(host, meanwhile.pop())
            endings.tell_listeners()
        return found

    monkeypatch.setattr(counting, "rivalries_in", slowly)
    totals.of(host)
    assert stored_results(host) == {"win": 2}
    check(host)


def test_a_merge_that_is_cut_short_leaves_them_right(host, member, monkeypatch):
    guest = GuestFactory()
    for _ in range(3):
        win(guest, member)
    for user in (guest, host, member):
        check(user)
    monkeypatch.setattr(people, "_GAMES_AT_ONCE", 1)
    people.merge_bulk(guest, host)
    totals.recount_stale()
    assert [stored_results(guest), stored_results(host)] == [{"win": 1}, {"win": 2}]
    check(member)


def test_an_upgraded_site_counts_its_old_games(host, member, outsider):
    win(host, member, is_rated=True)
    Ending.objects.all().delete()
    run_step("games", "0017_totals", "ask_for_totals")
    totals.recount_stale()
    assert [stored_results(host), stored_results(member)] == [{"win": 1}, {"loss": 1}]
    assert Totals.objects.count() == Rivalry.objects.count() == 2


def test_they_are_in_the_download_and_go_with_the_account(host, member):
    win(host, member)
    check(member)
    own = export(host)["totals"]
    assert own["by_game"]["pwuca"]["results"] == {"win": 1}
    assert [(row["rival"], row["ahead"]) for row in own["rivals"]] == [("member", 1)]
    delete_account(User.objects.get(pk=host.pk))
    assert [each.user for each in Totals.objects.all()] == [member]
    assert not Rivalry.objects.exists()
