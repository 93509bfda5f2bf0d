import random

import pytest

from dictionary import appeals
from games.archive import replays
from games.kinds.base import Player
from games.kinds.pwuca import kind
from games.play import interventions
from games.play.playing import Submission, play
from games.play.starting import start_game
from games.rules.contract import Viewer
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.games.rules.drivers.pwuca import driver
from tests.support.factories import UserFactory, act, make_game, not_to_move, to_move


def spell(game, letters):
    for letter in letters:
        snapshot = act(game, to_move(game), "letter", letter=letter)
    return snapshot["view"]


def defend(game, fragment, word):
    spell(game, fragment)
    act(game, to_move(game), "challenge")
    return act(game, to_move(game), "defend", word=word)["view"]["last_round"]


@pytest.mark.parametrize("seed", range(3))
def test_a_stored_game_replays_to_its_stored_state(db, seed):
    users, rng = UserFactory.create_batch(3), random.Random(seed)
    game = make_game(users, options={"penalty_letters": 2, "min_length": 3})
    interventions.set_paused(game.pk, True)
    interventions.set_paused(game.pk, False)
    while game.is_playing:
        seat, action = driver.action(Table.load(game.pk).state, rng)
        act(game, users[seat], **action)
    table = Table.load(game.pk)
    assert list(replays.states(table, list(game.moves.order_by("number"))))[-1] == table.state
    assert sorted(seat.result for seat in table.seats) == ["loss", "loss", "win"]


@pytest.mark.parametrize(
    ("judge", "word", "completes"),
    [
        ("everyday", "tain", False),
        ("standard", "tain", True),
        ("standard", "tyin", False),
        ("full", "tyin", True),
    ],
)
def test_the_lobbys_list_decides_what_completes(host, member, judge, word, completes):
    view = spell(make_game([host, member], options={"dictionary": judge}), word)
    assert view["fragment"] == ("" if completes else word)


def test_under_the_classic_rule_the_api_judges_every_fragment(api, host, member):
    api.knows("tainq")
    view = spell(make_game([host, member], options={"dictionary": "api"}), "tainq")
    assert api.asked == ["tain", "tainq"]
    assert view["last_round"]["verdict"]["source"] == "api"


def test_under_the_classic_rule_a_move_says_when_the_list_stood_in(host, member):
    game = make_game([host, member], options={"dictionary": "api"})
    spell(game, "qqqq")
    assert game.last_move["events"][0]["api_unavailable"]
    verdict = spell(make_game([host, member], options={"dictionary": "api"}), "look")["last_round"][
        "verdict"
    ]
    assert (verdict["source"], verdict["api_unavailable"]) == ("list", True)


@pytest.mark.parametrize(("part", "reason"), [("verb", "defended"), ("proper noun", "not_a_word")])
def test_a_defence_may_be_any_common_word_that_the_api_knows(api, host, member, part, reason):
    api.knows("yeeting", part=part)
    assert defend(make_game([host, member]), "yee", "yeeting")["reason"] == reason


def test_a_ruling_changes_later_moves_and_no_past_game(host, member):
    before = make_game([host, member])
    assert defend(before, "ook", "look")["reason"] == "defended"
    frames = replays.frames(Table.load(before.pk), Viewer(None))
    appeals.rule(host, "look", False)
    appeals.rule(host, "book", False)
    ending = defend(make_game([host, member]), "ook", "look")
    assert (ending["reason"], ending["verdict"]["source"], ending["example"]) == (
        "not_a_word",
        "ruling",
        "cook",
    )
    assert replays.frames(Table.load(before.pk), Viewer(None)) == frames


def test_resigning_is_never_stale_and_ends_the_game(host, member):
    game = make_game([host, member])
    spell(game, "ab")
    play(host, game.pk, Submission(key="k", version=0, action={"type": "resign"}))
    assert [seat.result for seat in game.seats.all()] == ["loss", "win"]
    with pytest.raises(Refusal, match="is over"):
        act(game, member, "letter", letter="a")


def test_a_move_that_keeps_the_position_makes_nothing_stale(db):
    users = UserFactory.create_batch(4)
    game = make_game(users)
    first, _, bystander, _ = (users[seat] for seat in game.state["order"])
    act(game, bystander, "resign")
    sent = Submission(key="k", version=0, action={"type": "letter", "letter": "a"})
    assert play(first, game.pk, sent).game.version == 2


def test_a_move_is_judged_again_if_the_game_moved_during_its_look_up(host, member, monkeypatch):
    game = make_game([host, member])
    spell(game, "cat")
    mover, rival, fetch = to_move(game), not_to_move(game), kind.fetch

    def fetch_while_the_rival_resigns(*args):
        monkeypatch.undo()
        act(game, rival, "resign")
        return fetch(*args)

    monkeypatch.setattr(kind, "fetch", fetch_while_the_rival_resigns)
    with pytest.raises(Refusal, match="is over"):
        act(game, mover, "letter", letter="s")
    assert game.moves.count() == 4


def test_at_one_keyboard_the_seat_follows_the_turn_unless_it_is_named(host):
    game = start_game(kind, {}, [Player(host, name) for name in "ABC"], host)
    first, second, third = game.state["order"]
    snapshot = act(game, host, "letter", letter="a")
    assert (snapshot["my_seats"], snapshot["seat"]) == ([0, 1, 2], second)
    sent = Submission(key="k", version=1, action={"type": "challenge"}, seat=third)
    table = play(host, game.pk, sent)
    assert (table.state.challenger, table.game.waiting_on) == (third, [first])
