from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.crossword import plays as generator
from games.bots.crossword.graph import WordGraph, pack
from games.bots.crossword.plays import Plays
from games.rules.contract import Illegal
from games.rules.crossword.board import ACROSS, DOWN, Equipment, lay, tile_at, with_tiles
from games.rules.crossword.presets import TOURNAMENT
from games.rules.crossword.tiles import TileSet, on_rack

WIDE_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜБГДЖЗИЛПФЦЧШЩЭЮЯΓΔΘΛΞΠΦΨΩÅÆØÑÇÉ"


def graph_of(words, equipment):
    alphabet = "".join(equipment.tiles.letters)
    return WordGraph(pack("\n".join(words).lower(), alphabet), alphabet)


def generated(words, equipment, board, rack):
    plays = Plays(graph_of(words, equipment), equipment, board, rack)
    assert plays.is_complete
    return sorted(
        (plays.tiles(index), plays.scores[index], plays.rack.tiles(plays.kept[index]))
        for index in range(len(plays))
    )


def by_brute_force(words, equipment, board, rack):
    """Every word at every square, each way, with every choice of blanks, judged by the rules."""
    found = {}
    for word, row, col, (down, across) in product(
        words, range(len(board)), range(len(board[0])), (ACROSS, DOWN)
    ):
        spelled = [((row + at * down, col + at * across), face) for at, face in enumerate(word)]
        new = [(square, face) for square, face in spelled if not tile_at(board, square)]
        last_row, last_col = spelled[-1][0]
        if len(new) > len(rack) or last_row >= len(board) or last_col >= len(board[0]):
            continue
        for faces in product(*((face, face.lower()) for _, face in new)):
            kept = Counter(rack)
            kept.subtract(map(on_rack, faces))
            if min(kept.values(), default=0) < 0:
                continue
            tiles = [(square, face) for (square, _), face in zip(new, faces, strict=True)]
            try:
                laid = lay(equipment, board, tiles)
            except Illegal:
                continue
            if all(made.text.upper() in words for made in laid.words):
                found[tuple(tiles)] = tiles, laid.score, "".join(sorted(kept.elements()))
    return sorted(found.values())


@st.composite
def positions(draw):
    """Any layout, alphabet and rack size. The board's tiles need not make words."""
    rng = draw(st.randoms(use_true_random=True))
    height, width = rng.choice([(5, 5), (5, 7), (7, 5)])
    alphabet = rng.choice(["ABC", WIDE_ALPHABET])
    letters = rng.sample(alphabet, 3)
    equipment = Equipment(
        layout=["".join(rng.choices("...dtDT", k=width)) for _ in range(height)],
        tiles=TileSet(
            counts=dict.fromkeys(alphabet + "?", 9),
            values={letter: rng.randrange(10) for letter in alphabet} | {"?": 0},
        ),
        rack_size=rng.randint(2, 5),
        bingo_bonus=rng.choice([0, 35]),
    )
    words = {"".join(rng.choices(letters, k=rng.choice([2, 2, 3, 3, 4, 5, 6]))) for _ in range(14)}
    faces = letters * 3 + [letter.lower() for letter in letters]
    tiles = {
        (rng.randrange(height), rng.randrange(width)): rng.choice(faces)
        for _ in range(rng.choice([0, 1, 3, 6, 12]))
    }
    rack = "".join(rng.choices([*letters, "?"], k=equipment.rack_size - rng.choice([0, 0, 1])))
    return words, equipment, with_tiles(equipment.empty_board(), tiles), rack


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(positions(), st.sampled_from([16, 8192]))
def test_the_generator_equals_brute_force(position, batch):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(generator, "_BATCH", batch)
        patch.setattr("games.bots.crossword.graph._SLICE", batch)
        assert generated(*position) == by_brute_force(*position)


def test_a_word_may_span_the_largest_board():
    equipment = TOURNAMENT.model_copy(update={"layout": ("T" + "." * 24,) * 25})
    board = ("." * 25,) * 24 + ("." + "A" * 23 + ".",)
    word = "Z" + "A" * 23 + "Q"
    assert generated([word], equipment, board, "?QE") == [
        ([((24, 0), "z"), ((24, 24), "Q")], 3 * (23 + 10), "E")
    ]


@pytest.mark.parametrize(("words", "rack"), [([], "AT"), (["AT"], ""), (["AT"], "QZ")])
def test_there_may_be_no_play(words, rack):
    assert generated(words, TOURNAMENT, TOURNAMENT.empty_board(), rack) == []


def test_a_search_past_its_limit_says_so_and_keeps_what_it_found():
    graph = graph_of(["AT", "CAT", "CATS"], TOURNAMENT)
    whole, cut = (Plays(graph, TOURNAMENT, TOURNAMENT.empty_board(), "????", n) for n in (999, 1))
    assert (whole.is_complete, cut.is_complete) == (True, False)
    assert 0 < len(cut) < len(whole) == 2 * (2 + 3 + 4)


def test_a_graph_holds_only_what_the_tiles_can_spell():
    lines = f"cat\ncats\ncat\nca t\ncät\na\n\nact\n{'a' * 26}"
    graph = WordGraph(pack(lines, "ACST", without=["act", "dog"]), "ACST")
    nodes = range(len(graph.edges))
    assert {word for word in map(graph.spell, nodes) if word in graph} == {"CAT", "CATS"}
