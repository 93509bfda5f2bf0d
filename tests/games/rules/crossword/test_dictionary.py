from tests.games.rules.crossword.table import Table, tiles_at


def challenge_table(*racks, **options):
    return Table(*racks, dictionary="challenge", **options)


def test_a_permissive_game_marks_an_unlisted_word_until_it_grows_into_a_listed_one():
    table = Table("CAXXXXX", "TSSSSSS")
    assert table.play("8H", "CA")["verdicts"] == [{"word": "ca", "valid": False}]
    assert (table["unlisted"], table["scores"]) == ([[7, 7], [7, 8]], [8, 0])
    table.play("8H", "..T")
    assert table["unlisted"] == []


def test_a_checked_game_refuses_a_bad_crossing_word_by_name():
    table = Table("CATXXXX", "ATSSSSS", dictionary="checked")
    table.play("8H", "CAT")
    refusal = table.refusal("play", tiles=tiles_at("9H", "AT"))
    assert (refusal.code, str(refusal)) == ("not_a_word", "Not in the word list: CA.")
    assert table["turn"] == 1


def test_nothing_tells_whether_a_play_is_good_before_it_is_challenged():
    table = challenge_table("CAXXXXX", "T")
    assert table.play("8H", "CA")["verdicts"] == []
    assert (table["unlisted"], table["challengeable"]) == ([], ["CA"])


def test_a_right_challenge_takes_the_play_back_and_keeps_the_turn():
    table = challenge_table("CATXXXX", "?QSSSSS", bag="EEEIO")
    table.play("8H", "CAT")
    before = table.state
    table.play("8H", "...sQ")
    event = table.act("challenge").events[0]
    assert (event["type"], event["seat"], event["score"], event["total"]) == (
        "withdrawn",
        1,
        -25,
        0,
    )
    assert (table.state.board, table["scores"], table["turn"]) == (before.board, [10, 0], 0)
    assert (sorted(table.state.racks[1]), sorted(table.state.bag)) == (
        sorted("?QSSSSS"),
        ["I", "O"],
    )
    assert (table["scoreless_left"], table["last_play"]) == (5, [[7, 7], [7, 8], [7, 9]])
    assert table.refusal("challenge").code == "nothing_to_challenge"


def test_tiles_seen_before_a_withdrawal_are_shuffled_back():
    table = challenge_table("CA", "T", bag="BCDFGHJKLMNPQRST")
    table.play("8H", "CA")
    table.act("challenge")
    assert sorted(table.state.bag) == list("BCDFGHJKLMNPQRST")
    assert "BC" not in (table.state.bag[:2], table.state.bag[-2:])


def test_a_wrong_challenge_loses_the_turn():
    table = challenge_table("CATX", "S", "S")
    table.play("8H", "CAT")
    assert table.refusal("challenge", seat=2).code == "not_your_turn"
    assert table.act("challenge").events[0]["type"] == "challenge_failed"
    assert (table["turn"], table["scores"], table["scoreless_left"]) == (2, [10, 0, 0], 5)
    assert table.refusal("challenge").code == "nothing_to_challenge"


def test_a_play_stands_once_the_next_player_has_moved():
    table = challenge_table("CAX", "S")
    table.play("8H", "CA")
    table.act("pass")
    assert table.refusal("challenge").code == "nothing_to_challenge"


def test_other_games_have_no_challenges():
    table = Table("CAX", "S")
    table.play("8H", "CA")
    assert table.refusal("challenge").code == "no_challenges"


def test_going_out_is_final_once_accepted_timed_out_or_wrongly_challenged():
    for answer in ("pass", "timeout", "challenge"):
        table = challenge_table("CAT", "S", bag="")
        table.play("8H", "CAT")
        assert (table.outcome, table["going_out"]) == (None, True)
        assert table.refusal("play", tiles=tiles_at("8K", "S")).code == "going_out"
        table.act(answer)
        assert table.outcome.scores == (11, -1)


def test_a_bad_play_that_goes_out_can_be_challenged_off():
    table = challenge_table("CA", "AT", bag="")
    table.play("8H", "CA")
    table.act("challenge")
    assert (table.outcome, table.state.racks, table["turn"]) == (None, ("CA", "AT"), 1)


def test_a_withdrawn_play_can_be_the_sixth_scoreless_turn():
    table = challenge_table("AT", "CAX")
    for _ in range(5):
        table.act("pass")
    table.play("8H", "CA")
    table.act("challenge")
    assert (table["ending"], table["scores"]) == ("scoreless", [-2, -12])


def test_the_play_of_someone_who_resigns_stands_and_the_game_goes_on():
    table = challenge_table("CA", "S", "S", bag="")
    table.play("8H", "CA")
    assert table.act("resign", seat=0).changes_position
    assert (table.outcome, table["going_out"], table["challengeable"]) == (None, False, None)
