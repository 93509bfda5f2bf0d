"""Variants, puzzles, lessons and advice, on the site."""

from datetime import date, timedelta

import pytest

from accounts.guests import merge_guest
from accounts.leaving import export
from games.archive import profiles
from games.computer.turns import take_turn
from games.kinds.base import Player
from games.kinds.pwuca import advice, kind, puzzles, records
from games.models import Game
from games.play.moves import make_move
from games.play.starting import start_game
from games.rules.contract import Resign
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.support.factories import GuestFactory, act, client_of, make_game, to_move

DAY = date(2026, 3, 1)


def spell(game, letters):
    for letter in letters:
        seen = act(game, to_move(game), "letter", letter=letter)
    return seen["view"]


def test_classic_grows_on_the_right_and_is_defended_by_a_beginning(host):
    game = make_game([host, host], options={"variant": "classic"})
    spell(game, "ast")
    for fields, code in [({"side": "left"}, "right_only"), ({"flip": True}, "no_flip")]:
        with pytest.raises(Refusal) as refused:
            act(game, host, "letter", letter="h", **fields)
        assert refused.value.code == code
    act(game, host, "challenge")
    with pytest.raises(Refusal, match="must begin with AST"):
        act(game, host, "defend", word="haste")
    assert act(game, host, "concede")["view"]["last_round"]["example"].startswith("ast")


def test_a_flipped_fragment_is_judged_as_it_then_reads(host):
    game = make_game([host, host], options={"variant": "flip"})
    spell(game, "tac")
    ending = act(game, host, "letter", letter="s", flip=True)["view"]["last_round"]
    assert (ending["reason"], ending["word"]) == ("completed", "cats")


def test_only_the_default_variant_is_rated(host, member):
    games = [
        make_game([host, member], options={"variant": variant}, is_rated=True)
        for variant in ("both", "classic", "flip")
    ]
    assert [game.is_rated for game in games] == [True, False, False]


def solve(game):
    """The computer gives up, which the records cannot tell from being beaten."""
    make_move(Table.load(game.pk), 1, Resign(type="resign"), lambda _table: True)


def test_a_daily_stays_solved_after_another_try_and_builds_a_streak(host):
    for back in (3, 1):
        solve(puzzles.puzzle_game(host, DAY - timedelta(days=back)))

    def standing():
        daily = kind.daily(host, DAY)
        return daily.state, daily.streak

    assert standing() == ("new", 1)
    first = puzzles.puzzle_game(host, DAY)
    assert standing() == ("going", 1)
    act(first, host, "resign")
    assert standing() == ("missed", 0)
    client, again = client_of(host), f"/g/{first.pk}/again"
    client.post(again)
    solve(second := puzzles.puzzle_game(host, DAY))
    client.post(again)
    assert standing() == ("solved", 2) and puzzles.puzzle_game(host, DAY) == second

    shared = client.get(f"/pwuca/result/{second.pk}").text
    assert "solved in 2 tries" in shared and second.material["fragment"].upper() not in shared
    history = client.get("/history").text
    assert "Daily puzzle" in history and "Not solved" in history and "Lost</span>" not in history
    assert "Choose a level" not in client.get(f"/g/{second.pk}").text
    assert profiles.records(host) == []


def test_a_rated_puzzle_counts_once_and_the_rating_follows_a_guest(host):
    guest = GuestFactory()
    game = puzzles.rated_puzzle_game(guest)
    assert puzzles.rated_puzzle_game(guest) == game
    assert abs(game.puzzle_try.difficulty - 1200) < 100
    solve(game)
    rating = records.rating_of(guest)
    assert 1225 < rating < 1255
    client_of(guest).post(f"/g/{game.pk}/again")
    act(Game.objects.playing().get(), guest, "resign")
    merge_guest(guest, host)
    assert records.rating_of(host) == export(host)["pwuca"]["puzzle_rating"] == rating
    following = puzzles.rated_puzzle_game(host)
    assert following.material["fragment"] != game.material["fragment"]
    act(following, host, "resign")
    assert records.rating_of(host) < rating


def test_an_unfinished_lesson_comes_back_to_its_own_player(host, member):
    first = puzzles.lesson_game(host, "avoid")
    assert puzzles.lesson_game(host, "avoid") == first
    assert first not in (puzzles.lesson_game(host, "call"), puzzles.lesson_game(member, "avoid"))
    act(first, host, "resign")
    assert puzzles.lesson_game(host, "avoid") != first


def test_the_computer_leaves_time_to_read_the_end_of_a_round(host):
    def pause_after(letter):
        game = puzzles.opened_game(host, {"type": "letter", "letter": letter, "side": "left"})
        return (game.bot_due_at - game.turn_started_at).total_seconds()

    assert pause_after("h") > 3.5 > pause_after("r")


def test_help_is_only_against_the_computer_and_never_in_a_puzzle(host, member):
    for game in (make_game([host, member]), puzzles.puzzle_game(host, DAY)):
        with pytest.raises(Refusal) as refused:
            advice.hint(host, game.pk)
        assert refused.value.code == "no_hint"
    with pytest.raises(Refusal, match="does not exist"):
        advice.last_lost_round(member, game.pk)


@pytest.mark.parametrize("variant", ["both", "classic", "flip"])
def test_following_the_hints_makes_a_legal_round_in_each_variant(host, variant):
    players = [Player(host, "host"), Player.bot(3)]
    game = start_game(kind, {"variant": variant, "penalty_letters": 1}, players, host)
    while game.is_playing:
        if game.waiting_on == [0]:
            hint = advice.hint(host, game.pk)
            assert not hint.get("word") or hint.get("fragment", "") in hint["word"]
            act(game, host, **hint["action"])
        else:
            take_turn(game.pk)
            game.refresh_from_db()
    assert game.state["last_round"]["reason"] in ("concede", "defended", "completed")
