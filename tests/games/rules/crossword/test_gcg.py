import contextlib
from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.crossword import gcg
from games.rules.crossword.presets import TOURNAMENT
from tests.games.rules.crossword.table import Table, random_game

GAME = """\
#player1 Zoë Zoë North
#player2 Bo Bo South
>Zoë: ACTXYZ? 8H CAT +10 10
#note A quiet start,

and a second line.
>Bo: QS 8H ...SQ +26 26
>Bo: QS -- -26 0
>Zoë: XYZ? I7 Z.p +21 31
>Zoë: XY (challenge) +5 36
>Bo: QS -Q +0 0
>Zoë: XY -2 +0 36
>Bo: S - +0 0
>Zoë: S 8h CATS +6 42 CATS, AS
>Zoë: (QE) +22 64
>Bo: QE (time) -10 -10
"""
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def rescored(text):
    return gcg.rescore(gcg.read(text.encode()))


def test_every_kind_of_line_is_scored_by_the_tournament_preset_and_the_doubled_rack():
    record, result = gcg.read(GAME.encode()), rescored(GAME)
    assert (record.equipment, record.end_rule) == (TOURNAMENT, "double")
    assert (result.totals, result.mismatches) == ({"Zoë": 64, "Bo": -10}, [])
    assert result.turns[-1].board[6:9] == ("........Z......", ".......CATS....", "........p......")
    assert record.entries[0].note == "A quiet start,\nand a second line."


def test_a_game_that_is_passed_out_needs_no_player_pragmas():
    result = rescored(">A: ?AEEOTT (?AEEOTT) -6 -6\n>B: EIOQRRT (EIOQRRT) -16 -16")
    assert (result.totals, result.mismatches) == ({"A": -6, "B": -16}, [])


@pytest.mark.parametrize(
    "data",
    [
        GAME.encode("latin-1"),
        GAME.encode("utf-8-sig"),
        GAME.encode("utf-16"),
        ("#character-encoding UTF-8\n" + GAME).encode("cp1252"),
        GAME.replace("\n", "\r\n").encode(),
        GAME.replace("\n", "\r").encode(),
        GAME.replace("\n", " \t\n\n  ").replace(" +", "\u00a0\t+").encode(),
        GAME.replace(">Zoë", ">ZOE\u0308").replace("-26", "−26").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert gcg.read(data) == gcg.read(GAME.encode())


def test_tiles_played_through_may_be_in_brackets():
    assert rescored(GAME.replace("Z.p", "Z(A)p")).mismatches == []


@pytest.mark.parametrize(
    ("text", "mismatches"),
    [
        (GAME.replace("+21 31", "+22 31"), [(9, "Zoë", "score", 22, 21)]),
        (GAME.replace("+21 31", "+21 13"), [(9, "Zoë", "total", 13, 31)]),
        (GAME.replace("+22 64", "+11 53"), [(15, "Zoë", "score", 11, 22)]),
        (
            GAME.replace("+6 42", "+7 43").replace("+22 64", "+22 65"),
            [(14, "Zoë", "score", 7, 6)],
        ),
    ],
)
def test_a_wrong_figure_is_reported_once_with_its_line(text, mismatches):
    result = rescored(text)
    assert [astuple(mismatch) for mismatch in result.mismatches] == mismatches
    assert result.totals == {"Zoë": 64, "Bo": -10}


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("+21 31", "lots", 9, "cannot be read: '>Zoë: XYZ. I7 Z.p lots'"),
        (">Bo: S -", "Bo passes", 13, "cannot be read: 'Bo passes"),
        (">Bo: QS 8H", "Bo: QS 8H", 7, "cannot be read"),
        (">Bo: S -", ">Cy: S -", 13, "'Cy' is not one of the players"),
        ("#player2 Bo", "#player2 Zoë", 2, "repeats a player"),
        ("Z.p", "Ñ.p", 9, "tile Ñ is from an unknown alphabet"),
        ("Z.p", "[CH].p", 9, r"tile \[CH\] is from an unknown alphabet"),
        ("(QE)", "(QÖ)", 15, "tile Ö is from an unknown alphabet"),
        ("Z.p", "Z.?", 9, "played blank"),
        ("I7 Z.p", "A7 Z.p", 9, "plays through A8"),
        ("I7 Z.p", "I7 ZIp", 9, "I8 already has a tile"),
        ("I7 Z.p", "I15 ZAp", 9, "off the board"),
        (">Bo: QS --", ">Zoë: QS --", 8, "no play to withdraw"),
        ("#player1", "#tile-distribution klingon\n#player1", 1, "alphabet 'klingon' is unknown"),
        ("#player1", "#lexicon FRA20\n#player1", 1, "French .FRA20"),
        ("#player1", "#board-layout SuperCrosswordGame\n#player1", 1, "SuperCrosswordGame"),
        ("#player1", "#pwuca-board ../..\n#player1", 1, "cannot be 2 by 2"),
        ("#player1", "#pwuca-bingo-bonus lots\n#player1", 1, "takes a number"),
        ("#player1", "#pwuca-end-rule triple\n#player1", 1, "'triple'"),
        ("#player1", "\0#player1", 0, "not a text file"),
        pytest.param(GAME, "\n", 0, "no players", id="empty"),
        pytest.param(GAME, "#" * 500_001, 0, "500 kB at most", id="large"),
        pytest.param(GAME, ">A: - +0 0\n" * 3501, 3501, "3500 moves", id="long"),
        pytest.param(GAME, "".join(f">{n}: - +0 0\n" for n in range(5)), 5, "4 players", id="five"),
    ],
)
def test_a_bad_file_gets_a_message_with_the_cause_and_its_line(old, new, line, reason):
    with pytest.raises(gcg.BadRecord, match=reason) as caught:
        rescored(GAME.replace(old, new))
    assert caught.value.line == line


def test_an_export_records_the_end_rule_with_each_rack():
    table = Table("AT", "Q", "AE", bag="")
    table.play("8H", "AT")
    lines = gcg.write(gcg.record_of(table.state, table.events, ["A", "B", "C"])).splitlines()
    assert lines[-5:] == [
        "#pwuca-end-rule transfer",
        ">A: AT 8H AT +4 4",
        ">A:  (AEQ) +12 16",
        ">B: Q (Q) -10 -10",
        ">C: AE (AE) -2 -2",
    ]


@pytest.mark.parametrize("seed", range(30))
def test_reading_an_export_gives_the_same_game(seed):
    states, events = random_game(seed)
    last = states[-1]
    record = gcg.record_of(last, events, ["Ann: Lee", "ann lee", "🦊", "Åsa\n>x"])
    read = gcg.read(gcg.write(record).encode())
    result = gcg.rescore(read)
    assert (read, read.equipment, result.mismatches) == (record, last.equipment, [])
    assert list(result.totals.values()) == [last.scores[seat] for seat in last.order]
    assert {turn.board for turn in result.turns} | {states[0].board} == {s.board for s in states}


PIECES = [*GAME.split(), "\n", " ", ">", ":", "#pwuca-resigned", "#player3", "9" * 30, "İ8", "ǅ"]
SPLICES = st.tuples(
    st.integers(0, len(GAME)), st.integers(0, 12), st.sampled_from(PIECES) | st.text(max_size=3)
)


@SEEDED
@given(st.lists(SPLICES, min_size=1, max_size=3))
def test_a_mangled_file_is_refused_at_one_of_its_lines_or_survives_being_written_again(splices):
    text = GAME
    for at, length, piece in splices:
        text = text[:at] + piece + text[at + length :]
    try:
        record = gcg.read(text.encode())
        totals = gcg.rescore(record).totals
    except gcg.BadRecord as error:
        assert 0 <= error.line <= len(text.splitlines())
    else:
        assert list(rescored(gcg.write(record)).totals.values()) == list(totals.values())


@SEEDED
@given(st.binary(max_size=200))
def test_stray_bytes_are_never_read_as_moves(data):
    with contextlib.suppress(gcg.BadRecord):
        assert gcg.read(data).entries == ()
