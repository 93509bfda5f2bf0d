"""Limits on what one person's play can cost. How long things take is in `benchmarks.neighbours`."""

import threading

import pytest
import requests
from django.utils import timezone

from games.archive import replays
from games.computer import reviews, turns
from games.kinds import KINDS
from games.kinds.base import Player
from games.models import Game
from games.play import quota
from games.play.starting import start_game
from games.rules.contract import Viewer
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from pwuca_core.text import one_line
from tests.support.clients import Client
from tests.support.factories import act, make_game
from tests.support.processes import wait_until
from tests.support.pwuca_games import overgrown_game


def test_a_fragment_stops_at_the_longest_defence_and_a_longer_old_one_still_plays(host):
    game = make_game([host, host])
    for _ in range(100):
        act(game, host, "letter", letter="q")
    with pytest.raises(Refusal, match="at most 100 letters"):
        act(game, host, "letter", letter="q")

    old = overgrown_game(host, 450)
    table = Table.load(old.pk)
    frames = replays.frames(table, Viewer(0), start=199)
    assert [len(frame["view"]["fragment"]) for frame in frames] == list(range(199, 451))
    assert [move["number"] for move in replays.export(table, Viewer(0))["moves"]] == [
        *range(1, 451)
    ]
    assert replays.frames(table, Viewer(0), start=451) == []
    act(old, host, "challenge")
    assert act(old, host, "concede")["view"]["fragment"] == ""


def test_past_the_storage_limit_games_open_and_end_but_none_starts(host, member, monkeypatch):
    monkeypatch.setattr(quota, "MAX_MOVES", 1)
    monkeypatch.setattr(quota, "CHECKED_FROM_MOVE", 2)
    game = make_game([host, host])
    act(game, host, "letter", letter="q")
    with pytest.raises(Refusal, match="what this site keeps"):
        make_game([host, member])
    act(game, host, "letter", letter="q")
    with pytest.raises(Refusal, match="what this site keeps"):
        act(game, host, "letter", letter="q")
    assert act(game, host, "resign")["status"] == "finished"
    monkeypatch.setattr(quota, "MAX_GAMES", 1)
    make_game([member, member])
    with pytest.raises(Refusal, match="what this site keeps"):
        make_game([member, member])


def test_long_downloads_arrive_whole_and_compressed(server):
    client = Client(server)
    game = server.run(f"""
        from tests.support.factories import User
        from tests.support.pwuca_games import overgrown_game
        result = overgrown_game(User.objects.get(pk={client.id}), 1200).pk
    """)

    def download(path):
        answer = requests.get(server.url + path, cookies={"sessionid": client.session}, timeout=60)
        assert answer.headers["Transfer-Encoding"] == "chunked"
        assert answer.headers["Content-Encoding"] == "gzip"
        return answer.json()

    exported = download(f"/g/{game}/game.json")
    assert [len(move["events"][0]["fragment"]) for move in exported["moves"]] == [*range(1, 1201)]
    assert download("/me/data.json")["games"] == [exported]
    assert len(download(f"/api/v1/games/{game}/replay")["frames"]) == 1000


def test_one_persons_bots_do_not_hold_up_anothers(transactional_db, host, member, monkeypatch):
    def due_game(user):
        game = start_game(KINDS["pwuca"], {}, [Player(user, user.name), Player.bot(1)], user)
        Game.objects.filter(pk=game.pk).update(bot_due_at=timezone.now())
        return game.pk

    greedy, modest = [due_game(host) for _ in range(20)], due_game(member)
    gate, taken = threading.Event(), []
    monkeypatch.setattr(turns, "take_turn", lambda game: (taken.append(game), gate.wait()))
    try:
        turns.tick()
        wait_until(lambda: len(taken) >= 2)
        assert set(taken) == {greedy[0], modest}
    finally:
        gate.set()
    wait_until(lambda: len(taken) == 21)


def test_one_persons_reviews_do_not_hold_up_anothers(monkeypatch):
    monkeypatch.setattr(reviews, "_WAIT_SECONDS", 0)
    gate, done = threading.Event(), threading.Event()
    try:
        assert not any(reviews.work_out(f"slow{n}", "10.0.0.1", gate.wait) for n in range(10))
        reviews.work_out("quick", "10.0.0.2", done.set)
        assert done.wait(30)
    finally:
        gate.set()


def test_a_pile_of_accents_is_cut_before_it_is_sorted():
    piled = "a" + "\u0301\u0316" * 125_000 + "b"
    assert one_line(piled) == "á" + "\u0316" * 15 + "\u0301" * 14 + "b"
