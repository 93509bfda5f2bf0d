import pytest

from dictionary.models import Ruling
from games.archive import replays
from games.bots import crossword
from games.bots.crossword import reviewing
from games.computer.turns import take_turn
from games.computer.workers import tables_folder
from games.kinds.base import Player
from games.kinds.crossword import kind
from games.kinds.crossword.reviewing import past_game
from games.play.interventions import set_paused
from games.play.starting import start_game
from games.rules.crossword.gcg import parts
from games.tables.table import Table
from tests.games.rules.crossword.table import tiles_at
from tests.support.crossword import SHORT_GAME
from tests.support.factories import act, make_game, make_list


def review_of(game):
    table, moves = Table.load(game.pk), list(game.moves.order_by("number"))
    record = kind.review_record(game, list(replays.states(table, moves)), moves)
    return crossword.review(record, tables_folder())


def review_of_file(content):
    equipment, language, turns = parts.turns_to_review(content)
    return crossword.review(past_game(equipment, "full", language, turns), tables_folder())


def rows(review, *fields):
    return [tuple(turn[field] for field in fields) for turn in review["turns"]]


def test_a_bot_plays_from_an_own_list_as_rulings_change_it(host):
    options = SHORT_GAME | {"own_list": make_list(host, "cat\nq-at").key, "dictionary": "checked"}
    Ruling.objects.create(word="qat", is_allowed=False)
    Ruling.objects.create(word="tace", is_allowed=True)
    game = start_game(kind, options, [Player.bot(2), Player(host, "host")], host)
    take_turn(game.pk)
    [event] = game.moves.get().events
    assert (event["words"], event["score"]) == ([{"word": "TACE", "score": 12}], 12)


def test_a_review_counts_what_each_kind_of_turn_missed(host, member):
    own = make_list(host, "cat\nqat\ncats\nsow")
    options = SHORT_GAME | {"own_list": own.key, "dictionary": "challenge"}
    game = make_game([host, member], "crossword", options)
    act(game, host, "play", tiles=tiles_at("8H", "TAQ"))
    set_paused(game.pk, True)
    set_paused(game.pk, False)
    act(game, member, "challenge")
    act(game, member, "exchange", letters="E")
    act(game, host, "play", tiles=tiles_at("8H", "CAT"))
    act(game, member, "challenge")
    act(game, host, "pass")
    act(game, member, "play", tiles=tiles_at("K8", "SOW"))
    act(game, host, "resign")
    review = review_of(game)
    assert rows(review, "version", "seat", "did", "score", "top_score") == [
        (0, 0, "withdrawn", 0, 24),
        (4, 1, "exchange", 0, 12),
        (5, 0, "play", 10, 24),
        (6, 1, "pass", 0, 12),
        (7, 0, "pass", 0, 0),
        (8, 1, "play", 12, 12),
    ]
    assert review["turns"][3]["cause"] == "challenge"
    assert review["turns"][2]["played"]["rank"] > 1 and review["turns"][2]["missed"] > 14
    assert [turn["scores"] for turn in review["turns"][2:4]] == [(0, 0), (10, 0)]
    best = review["turns"][0]["best"]
    assert [(play["word"], play["score"]) for play in best] == [("QAT", 24), ("CAT", 10)]


def test_a_file_is_reviewed_with_what_it_tells_of_the_racks(db, monkeypatch):
    content = (
        b">Ann: AZ 8H CAT +10 10\n>Bo: - +0 0\n>Ann: QQQQQQQQQQS 8H ...S +6 16\n"
        b">Ann: S -- -6 10\n>Bo: VVW -VV +0 0\n"
    )
    assert rows(review_of_file(content), "version", "rack", "is_rack_whole", "did") == [
        (0, "CATZ", False, "play"),
        (2, "SQQQQQQ", True, "withdrawn"),
        (4, "VVW", False, "exchange"),
    ]
    monkeypatch.setattr(reviewing, "MAX_TURNS", 2)
    assert review_of_file(content)["left_out"] == 1
    monkeypatch.setattr(reviewing, "MAX_REVIEW_WORK", 0)
    assert review_of_file(content)["left_out"] == 2


@pytest.mark.outside_data
def test_recorded_games_are_reviewed_whole(db, outside_data):
    reviews = [review_of_file(path.read_bytes()) for path in (outside_data / "gcg").glob("*.gcg")]
    assert [review["left_out"] for review in reviews] == [0] * 16
    turns = [turn for review in reviews for turn in review["turns"]]
    assert all(turn["is_search_whole"] for turn in turns)
    # Tournament players often find the best play, so the generator must find theirs.
    matched = [turn for turn in turns if turn["best"] and turn["best"][0]["score"] == turn["score"]]
    assert len(matched) > len(turns) / 4
