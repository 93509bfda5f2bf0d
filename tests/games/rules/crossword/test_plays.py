import pytest

from tests.games.rules.crossword.table import Table, tiles_at


def test_the_first_word_is_doubled_and_the_rack_refilled():
    table = Table("CATXXXX", "SSSSSSS", bag="EIOU")
    assert table.play("8H", "CAT")["score"] == 10
    assert table["board"][7] == ".......CAT....."
    assert (table.state.racks[0], table["bag_count"], table["turn"]) == ("XXXXEIO", 1, 1)
    assert table["last_play"] == [[7, 7], [7, 8], [7, 9]]


def test_a_bonus_square_counts_once():
    table = Table("CATXXXX", "SSSSSSS")
    table.play("8H", "CAT")
    event = table.play("8H", "...S")
    assert (event["score"], event["position"], event["notation"]) == (6, "8H", "...S")


def test_a_new_bonus_square_counts_in_both_words_through_it():
    table = Table("CATXXXX", "TASSSSS")
    table.play("8H", "CAT")
    event = table.play("9I", "TA")
    assert [(word["word"], word["score"]) for word in event["words"]] == [
        ("TA", 3),
        ("AT", 3),
        ("TA", 2),
    ]


def test_word_bonuses_multiply():
    table = Table("CATXXXX", "SSSSSSS", layout="...../...../.dDT./...../.....")
    assert table.play("3B", "CAT")["score"] == (6 + 1 + 1) * 2 * 3


def test_a_whole_rack_earns_the_bingo_bonus():
    assert Table("RETAINS", "E").play("8H", "RETAINS")["score"] == 16 + 50
    assert Table("CAT", "E", rack_size=3, bingo_bonus=7).play("8H", "CAT")["score"] == 10 + 7


def test_the_last_few_tiles_earn_no_bingo_bonus():
    assert Table("CAT", "E", bag="").play("8H", "CAT")["score"] == 10


def test_a_blank_played_as_z_scores_nothing_and_reads_as_z_both_ways():
    table = Table("?AXXXXX", "APSSSSS", dictionary="checked")
    assert table.play("8H", "zA")["score"] == 2
    down = table.play("H8", ".AP")
    assert (down["words"], down["verdicts"][0]["word"]) == ([{"word": "zAP", "score": 4}], "zap")
    assert table["unseen"]["Z"] == table["unseen"]["?"] == 1


@pytest.mark.parametrize("letter", [{}, {"letter": None}, {"letter": ""}, {"letter": "?"}])
def test_a_blank_with_no_letter_is_refused(letter):
    tiles = [*tiles_at("8H", "A"), {"row": 7, "col": 8, "blank": True, **letter}]
    assert Table("?A", "E").refusal("play", tiles=tiles).code == "blank_needs_letter"


@pytest.mark.parametrize(
    ("tiles", "code"),
    [
        ([], "no_tiles"),
        (tiles_at("8H", "A"), "too_short"),
        (tiles_at("7H", "AT"), "misses_centre"),
        (tiles_at("8H", "A.T"), "gap"),
        (tiles_at("8H", "A") + tiles_at("9I", "T"), "not_in_line"),
        (tiles_at("8H", "A") + tiles_at("8H", "T"), "square_taken"),
        (tiles_at("8O", "AT"), "off_board"),
        (tiles_at("H0", "AT"), "off_board"),
        (tiles_at("8H", "AA"), "not_on_rack"),
        (tiles_at("8H", "At"), "not_on_rack"),
        (tiles_at("8H", "A1"), "not_a_letter"),
    ],
)
def test_a_first_play_that_does_not_fit_is_refused(tiles, code):
    assert Table("CAT", "E").refusal("play", tiles=tiles).code == code


@pytest.mark.parametrize(
    ("position", "word", "code"),
    [
        ("1A", "AS", "not_touching"),
        ("9K", "AS", "not_touching"),
        ("1A", "A", "not_touching"),
        ("8J", "AS", "square_taken"),
        ("8G", "S....A", "gap"),
    ],
)
def test_a_later_play_that_does_not_fit_is_refused(position, word, code):
    table = Table("CAT", "AS")
    table.play("8H", "CAT")
    assert table.refusal("play", tiles=tiles_at(position, word)).code == code


def test_a_play_may_bridge_tiles_on_the_board():
    table = Table("AT", "CSX")
    table.play("8H", "AT")
    assert table.play("8G", "C..S")["words"] == [{"word": "CATS", "score": 6}]


def test_letters_come_in_either_case():
    tiles = [{"row": 7, "col": 7, "letter": "a"}, {"row": 7, "col": 8, "letter": "T"}]
    assert Table("AT", "E").act("play", tiles=tiles).events[0]["notation"] == "AT"


def test_only_the_player_on_turn_may_move():
    assert Table("AT", "AT").refusal("pass", seat=1).code == "not_your_turn"


@pytest.mark.parametrize("letters", ["q?", ["Q", "?"]])
def test_an_exchange_draws_before_the_old_tiles_go_back(letters):
    table = Table("Q?AAAAA", "E", bag="BCDFGHJ")
    table.act("exchange", letters=letters)
    assert (table.state.racks[0], sorted(table.state.bag)) == ("AAAAABC", sorted("DFGHJQ?"))


def test_an_exchange_needs_a_rack_in_the_bag_and_says_so():
    refusal = Table("Q", "E", bag="BCDFGH").refusal("exchange", letters="Q")
    assert str(refusal) == "An exchange needs 7 tiles in the bag, and it holds 6."


def test_an_exchange_needs_tiles_that_are_held():
    assert Table("Q", "E").refusal("exchange", letters="").code == "no_tiles"
    assert str(Table("Q", "E").refusal("exchange", letters="QQZ")) == "Your rack lacks QZ."
