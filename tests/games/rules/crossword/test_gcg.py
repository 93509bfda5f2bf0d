import contextlib
import re
from dataclasses import astuple, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.crossword import gcg
from games.rules.crossword.gcg.frames import as_changes, replay_data
from games.rules.crossword.gcg.pragmas import MARK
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
        ("#player2 Bo", "#player1 Bo", 2, "repeats a player"),
        ("Z.p", "Ñ.p", 9, "tile Ñ is from an unknown alphabet"),
        ("Z.p", "[CH].p", 9, r"tile \[CH\] is from an unknown alphabet"),
        ("(QE)", "(QÖ)", 15, "tile Ö is from an unknown alphabet"),
        ("Z.p", "Z.?", 9, "played blank"),
        ("I7 Z.p", "A7 Z.p", 9, "plays through A8"),
        ("I7 Z.p", "I7 ZIp", 9, "I8 already has a tile"),
        ("I7 Z.p", "I15 ZAp", 9, "off the board"),
        (">Bo: QS --", ">Zoë: QS --", 8, "no play to withdraw"),
        ("#player1", "#tile-distribution klingon\n#player1", 1, "alphabet 'klingon' is unknown"),
        ("#player1", "#lexicon OSPS49\n#player1", 1, "Polish .OSPS49"),
        ("#player1", "#board-layout SuperCrosswordGame\n#player1", 1, "SuperCrosswordGame"),
        ("#player1", "#pwuca-board ../..\n#player1", 1, "cannot be 2 by 2"),
        ("#player1", "#pwuca-bingo-bonus lots\n#player1", 1, "takes a number"),
        ("#player1", "#pwuca-end-rule triple\n#player1", 1, "'triple'"),
        ("#player1", f"#description {MARK}; rack-size: 1\n#player1", 1, "from 2 to 12"),
        ("#player1", f"#description {MARK}; resigned: Bo\n#player1", 1, "resigned 'Bo'"),
        pytest.param("quiet", "a" + "\u0301" * 240_000, 4, "10000 characters", id="accents"),
        pytest.param("XYZ? I7", "X" * 500 + " I7", 9, "500 characters", id="long move"),
        pytest.param("North", "N" * 500, 1, "500 characters", id="long player"),
        pytest.param(GAME, "#pwuca-tiles " + "A" * 2001, 1, "cannot be scored", id="long setting"),
        pytest.param(GAME, "\r" * 400_000, 0, "no players", id="returns"),
        pytest.param(GAME, "#\n" * 20_001, 0, "20000 lines", id="many lines"),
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


OPENING = ">A: ACT 8G CAT +10 10\n>B: KS 8G ...S +6 6\n"


@pytest.mark.parametrize(
    ("ending", "totals"),
    [
        (">A: (K) +10 20", [20, 6]),
        (">A: (K) +5 15\n>B: K (K) -5 1", [15, 1]),
        (">B: K (K) -5 1\n>A: (K) +5 15", [15, 1]),
        ("#pwuca-end-rule transfer\n>A: (K) +5 15", [15, 6]),
        ("#pwuca-end-rule double\n>A: (K) +10 20\n>B: K (K) -5 1", [20, 1]),
    ],
)
def test_the_finisher_gains_a_rack_once_if_its_holder_is_docked(ending, totals):
    result = rescored(OPENING + ending)
    assert (list(result.totals.values()), result.mismatches) == (totals, [])


def test_players_with_one_nickname_are_told_apart_by_turn_and_total():
    text = re.sub("(>|#player. )(Zoë|Bo)", r"\1Me", GAME)
    assert (rescored(text).totals, rescored(text).mismatches) == ({"Me": 64, "Me2": -10}, [])
    assert [player.name for player in gcg.read(text.encode()).players] == ["Zoë North", "Bo South"]
    slip = rescored(text.replace("+21 31", "+21 13"))
    assert (slip.totals, len(slip.mismatches)) == ({"Me": 64, "Me2": -10}, 1)


def test_an_export_with_pragmas_of_our_own_still_opens():
    record = gcg.read(
        b"#character-encoding UTF-8\n#player1 A A\n#player2 B B\n"
        b"#pwuca-board ...../...../..T../...../.....\n#pwuca-tiles A 9 2, T 9 3, ? 0 0\n"
        b"#pwuca-rack-size 2\n#pwuca-bingo-bonus 7\n#pwuca-end-rule transfer\n"
        b">A: AT 3C AT +22 22\n#pwuca-resigned B\n"
    )
    assert gcg.rescore(record).totals == {"A": 22, "B": 0}
    assert [entry.kind for entry in record.entries] == ["play", "resign"]
    assert gcg.read(gcg.write(record).encode()) == record


def test_an_export_describes_only_what_is_not_usual():
    record = gcg.read(OPENING.encode())
    assert "#description" not in gcg.write(record)
    unusual = replace(record, equipment=TOURNAMENT.but(rack_size=8), word_list="full")
    assert f"#description {MARK}; word-list: full; rack-size: 8\n" in gcg.write(unusual)


def test_a_replay_sends_only_what_each_move_changed():
    record = gcg.read(OPENING.encode())
    view = as_changes(replay_data(record, gcg.rescore(record))["frames"])[2]["view"]
    assert (view["board"], view["unseen"]) == ({7: "......CATS....."}, {"S": 3})
    assert "layout" not in view


def test_an_export_shows_the_end_rule_with_each_rack():
    table = Table("AT", "Q", "AE", bag="")
    table.play("8H", "AT")
    lines = gcg.write(gcg.record_of(table.state, table.events, ["A", "B", "C"])).splitlines()
    assert lines[-4:] == [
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
    pragmas = set(re.findall(r"^#([a-z-]+)", gcg.write(record), re.MULTILINE))
    assert pragmas <= {"character-encoding", "player", "description", "note"}
    assert (read, read.equipment, result.mismatches) == (record, last.equipment, [])
    assert list(result.totals.values()) == [last.scores[seat] for seat in last.order]
    assert {turn.board for turn in result.turns} | {states[0].board} == {s.board for s in states}


PIECES = [*GAME.split(), "\n", " ", ">", ":", "#pwuca-resigned", "#player3", "9" * 30, "İ8", "ǅ"]
PIECES += [f"\n#description {MARK}; resigned: player 2 after move 3\n", "\u0301" * 600, "\r"]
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
@given(
    st.integers(0, 29),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r", "\r\r\n", " \n\n"]),
    st.permutations(["Zoë", "Åsa", "José Muñoz", "Bo"]),
)
def test_an_export_reads_the_same_however_an_editor_saved_it(seed, encoding, newline, names):
    states, events = random_game(seed)
    record = gcg.record_of(states[-1], events, names)
    assert gcg.read(gcg.write(record).replace("\n", newline).encode(encoding)) == record


@SEEDED
@given(st.binary(max_size=200))
def test_stray_bytes_are_never_read_as_moves(data):
    with contextlib.suppress(gcg.BadRecord):
        assert gcg.read(data).entries == ()
