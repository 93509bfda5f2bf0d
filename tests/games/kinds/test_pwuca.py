"""PWUCA's computer players, review and puzzle, on stored games."""

import pytest

from dictionary.lexicon import english
from dictionary.models import Ruling
from games.archive import replays
from games.bots.pwuca import review, tables
from games.computer.turns import take_turn
from games.computer.workers import tables_folder
from games.kinds.base import Player
from games.kinds.pwuca import kind
from games.models import Game
from games.play.starting import start_game
from games.tables.table import Table
from tests.support.factories import act, client_of, make_game, to_move


def spell(game, *fragments):
    for fragment in fragments:
        game.refresh_from_db()
        is_right = fragment.startswith(game.state["fragment"])
        letter, side = (fragment[-1], "right") if is_right else (fragment[0], "left")
        act(game, to_move(game), "letter", letter=letter, side=side)


def write(game, word):
    spell(game, *(word[:length] for length in range(1, len(word) + 1)))


def challenge(game, word=None, by=None):
    act(game, by or to_move(game), "challenge")
    answer = {"type": "defend", "word": word} if word else {"type": "concede"}
    act(game, to_move(game), **answer)


def reviewed(game):
    moves = list(game.moves.order_by("number"))
    states = list(replays.states(Table.load(game.pk), moves))
    return review(kind.review_record(game, states, moves), tables_folder())["rounds"]


@pytest.fixture
def game(host, member):
    return make_game([host, member])


def test_the_review_names_the_letter_that_threw_the_round_and_what_would_have_won(game):
    write(game, "cats")
    [told] = reviewed(game)
    slip = told["turning_point"]
    assert (slip["move"], slip["made"], slip["was_won"]) == (4, "cats", True)
    assert slip["seat"] == told["penalty"]["seat"]
    winning = tables.built_in(tables_folder(), "standard", 4).winning_letters("cat")
    assert slip["better"]
    for better in slip["better"]:
        assert better["fragment"] in {grown.fragment for grown in winning}
        assert better["fragment"] in better["word"]
    assert not any(letter["bluff"] for letter in told["letters"])
    assert not told["lists_overruled"]


def test_the_review_tells_called_bluffs_from_unchallenged_ones(game):
    write(game, "stqz")
    challenge(game)
    [told] = reviewed(game)
    assert [letter["bluff"] for letter in told["letters"]] == [None, None, "unchallenged", "called"]
    assert (told["turning_point"]["move"], told["turning_point"]["remedy"]) == (4, "challenge")


def test_the_review_blames_a_missed_defence(game):
    write(game, "wkw")
    challenge(game)
    slip = reviewed(game)[0]["turning_point"]
    assert (slip["remedy"], slip["word"]) == ("defend", "awkward")


def test_a_loser_who_never_had_a_win_threw_nothing_away(game):
    spell(game, "l")
    challenge(game, "look")
    slip = reviewed(game)[0]["turning_point"]
    assert (slip["action"], slip["was_won"]) == ("challenge", False)


def test_the_review_follows_the_games_own_list(host, member):
    game = make_game([host, member], options={"dictionary": "everyday"})
    write(game, "tain")
    challenge(game, "stain")
    [told] = reviewed(game)
    assert not told["lists_overruled"]
    assert told["letters"][-1]["fragment"] == "tain" and told["penalty"]["reason"] == "defended"
    # TAIN was won too, but only by way of a rare word.
    assert told["turning_point"]["fragment"] == "ta"
    assert all(english.is_listed(g["word"], "everyday") for g in told["turning_point"]["better"])


def test_a_word_that_a_ruling_allowed_was_no_bluff(game):
    Ruling.objects.create(word="zqxes", is_allowed=True)
    write(game, "zqx")
    challenge(game, "zqxes")
    [told] = reviewed(game)
    assert told["lists_overruled"] and not any(letter["bluff"] for letter in told["letters"])


def test_the_review_covers_a_larger_table_that_people_leave(host, member, outsider):
    game = make_game([host, member, outsider])
    opener = to_move(game)
    write(game, "wk")
    challenge(game, "awkward", by=opener)
    last = to_move(game)
    spell(game, "a")
    act(game, last, "resign")
    act(game, to_move(game), "resign")
    first, second = reviewed(game)
    assert (first["players"], first["turning_point"]["remedy"]) == (3, "wait")
    assert (second["penalty"], second["turning_point"]) == (None, None)


def test_the_hardest_bot_calls_a_bluff_out_of_turn(host, member):
    players = [Player(host, "A"), Player(member, "B"), Player.bot(3)]
    game = start_game(kind, {}, players, host, material={"day": "2030-01-01", "fragment": "wkw"})
    spell(game, "wkwz")
    take_turn(game.pk)
    game.refresh_from_db()
    assert (game.state["turn"], game.state["challenger"]) == (1, 2)


def test_a_bot_is_told_the_rulings_on_its_fragment(game):
    Ruling.objects.create(word="zqxes", is_allowed=True)
    Ruling.objects.create(word="cats", is_allowed=False)
    write(game, "zq")
    assert kind.bot_knowledge(game, 0) == {"rulings": {"zqxes": True}}


def test_everyone_gets_the_days_puzzle_once_and_may_try_it_again(host, member):
    client = client_of(host)
    first = client.post("/pwuca/puzzle").url
    assert client.post("/pwuca/puzzle", {"zone": "Nowhere"}).url == first
    assert client_of(member).post("/pwuca/puzzle").url != first
    mine, theirs = (Game.objects.get(seats__user=user) for user in (host, member))
    assert mine.state["fragment"] == theirs.state["fragment"] != ""
    assert mine.waiting_on == [0]

    act(mine, host, "challenge")
    take_turn(mine.pk)
    mine.refresh_from_db()
    assert (mine.status, mine.state["out"]) == ("finished", [0])
    [answer] = reviewed(mine)[0]["turning_point"]["better"]
    assert mine.material["fragment"] in answer["fragment"]

    again = client.post(f"/g/{mine.pk}/again").url
    assert client.post("/pwuca/puzzle").url == again != first
    assert Game.objects.playing().get(seats__user=host).state == theirs.state
