import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.archive import history, profiles, ratings, totals
from games.kinds.base import Player
from games.kinds.pwuca import kind
from games.models import Rating
from games.play import endings, interventions
from games.play.starting import start_game
from lobbies import chat, hosting, membership
from tests.support.factories import (
    GuestFactory,
    UserFactory,
    act,
    client_of,
    make_game,
    make_lobby,
    to_move,
)


def win(winner, loser, **setup):
    game = make_game([winner, loser], **setup)
    act(game, loser, "resign")
    return game


def listed(user, **query):
    return [row.game for row in client_of(user).get("/history", query).context["rows"]]


def test_history_filters_by_game_opponent_result_and_date(host, member, outsider):
    old, lost, going = win(host, member), win(outsider, host), make_game([host, member])
    old.seats.update(started_at=timezone.now() - timedelta(days=10))
    a_while_ago = (timezone.now() - timedelta(days=5)).date()
    assert listed(host) == listed(host, game="pwuca") == [going, lost, old]
    assert listed(host, opponent="MEMBER") == [going, old]
    assert listed(host, opponent="host") == []
    assert listed(host, result="loss") == [lost]
    assert listed(host, result="playing") == [going]
    assert listed(host, until=a_while_ago) == [old]
    assert listed(host, since=a_while_ago, result="win") == []


def test_the_api_pages_games_newest_first_and_lists_each_once(host, member, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    games = [win(host, member), make_game([host, member])]
    games.append(start_game(kind, {}, [Player(host, "A"), Player(host, "B")], host))
    pages = [client_of(host).get("/api/v1/games", {"page": page}).json() for page in (1, 2)]
    assert [item["id"] for page in pages for item in page["items"]] == [g.pk for g in games[::-1]]
    assert [page["next_page"] for page in pages] == [2, None]


def test_the_front_page_puts_my_turn_first(host, member):
    mine, theirs = make_game([host, member]), make_game([host, member])
    for game, wanted in [(mine, host), (theirs, member)]:
        if to_move(game) != wanted:
            act(game, to_move(game), "letter", letter="a")
    assert [row.game for row in client_of(host).get("/").context["my_games"]] == [mine, theirs]


def test_a_permanent_link_shows_a_finished_game_and_nothing_of_its_lobby(host, member):
    lobby = make_lobby(host, member)
    chat.say(lobby, host, "key", "our secret plan")
    game, visitor = hosting.start(lobby, host), client_of(None)
    assert visitor.get(game.permanent_url()).status_code == 404
    act(game, host, "resign")
    assert visitor.get(game.get_absolute_url()).status_code == 404
    key = f"?key={game.share_key}"
    for url in [game.permanent_url(), f"/g/{game.pk}{key}", f"/g/{game.pk}/game.json{key}"]:
        text = visitor.get(url).text
        assert "member" in text
        assert not any(
            secret in text for secret in (lobby.code, "secret plan", game.seed, game.watch_key)
        )


def test_a_download_holds_every_move(host, member):
    game = make_game([host, member])
    act(game, to_move(game), "letter", letter="a")
    act(game, host, "resign")
    data = client_of(host).get(f"/g/{game.pk}/game.json").json()
    assert [move["events"][0]["type"] for move in data["moves"]] == ["letter", "resign"]
    assert [(seat["name"], seat["rank"]) for seat in data["seats"]] == [("host", 2), ("member", 1)]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "a;=1+1"])
def test_no_name_in_the_csv_is_a_formula(host, name):
    win(GuestFactory(guest_name=name), host)
    text = client_of(host).get("/history.csv").content.decode("utf-8-sig")
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert name[2:] in text and "Lost" in text


def test_a_profile_has_the_record_streaks_and_head_to_head(host, member, outsider):
    for winner, loser in [(host, member), (host, outsider), (member, host), (host, member)]:
        win(winner, loser)
    interventions.abort(make_game([host, member]).pk, "host")
    [record] = profiles.records(host)
    assert (record.tally, record.streak, record.best_streak) == (
        {"win": 3, "draw": 0, "loss": 1},
        1,
        2,
    )
    rivals = [(row["rival"], row["ahead"], row["behind"]) for row in profiles.head_to_head(host)]
    assert rivals == [(member, 2, 1), (outsider, 1, 0)]
    seen_by_member = client_of(member).get("/players/host").context["rivals"]
    assert [(row["rival"], row["ahead"]) for row in seen_by_member] == [(host, 1)]


def test_a_rated_game_moves_both_ratings_once(host, member):
    game = win(host, member, is_rated=True)
    interventions.abort(game.pk, "host")
    # Plackett-Luce from (25, 25/3): the winner's mean becomes 27.635.
    assert [(r.user, r.points, r.games) for r in ratings.leaders("pwuca")] == [
        (host, 1605, 1),
        (member, 1395, 1),
    ]
    assert "1605?" in client_of(None).get("/leaderboard").text
    assert profiles.records(host)[0].chart.points == "4,76 296,4"


def test_best_moments_name_their_games_and_link_them_only_for_their_player(host, member):
    win(member, host)
    first, peak = (win(host, member, is_rated=True) for _ in range(2))
    win(member, host, is_rated=True)
    moments = profiles.records(host)[0].moments
    assert [(m.title, m.game_id) for m in moments] == [
        ("First win", first.pk),
        ("Highest rating", peak.pk),
    ]
    assert first.pk in client_of(host).get("/players/host").text
    assert first.pk not in client_of(None).get("/players/host").text


def test_unrated_abandoned_and_guest_games_move_no_rating(host, member):
    win(host, member)
    win(host, GuestFactory(), is_rated=True)
    interventions.abort(make_game([host, member], is_rated=True).pk, "host")
    assert not Rating.objects.exists()


def test_annulling_takes_a_result_back_once(host, member):
    game = win(host, member, is_rated=True)
    assert [ratings.annul(game), ratings.annul(game)] == [True, False]
    assert [(rating.points, rating.games) for rating in Rating.objects.all()] == [(1500, 0)] * 2
    assert profiles.records(host) == []


def test_pages_make_as_many_queries_for_much_as_for_little(host):
    lobby, client = make_lobby(host, is_public=True, is_rated=True), client_of(host)
    urls = ["/", "/history", "/players/host", "/leaderboard", lobby.get_absolute_url()]

    def grow_and_count(games):
        for _ in range(games):
            rival = UserFactory()
            membership.join(lobby, rival)
            game = hosting.start(lobby, host)
            for seat in game.seats.exclude(user=host):
                act(game, seat.user, "resign")
            make_game([host, rival])
            make_lobby(rival, host, is_public=True)
        endings.tell_listeners()
        totals.recount_stale()
        counts = []
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts.append(len(queries))
        return counts

    assert grow_and_count(1) == grow_and_count(5)
