from collections import Counter

import pytest

from games.rules import engine
from games.rules.contract import Facts, Illegal, Viewer
from games.rules.crossword.presets import HOUSE, REACH, TOURNAMENT, house_layout
from games.rules.draws import Draws
from scripts.derive_crossword import derive
from tests.games.rules.crossword.table import RULES


def start(seats=2, server_seed="one", **options):
    options = engine.read_options(RULES, options)
    return RULES.setup(options, [None] * seats, {}, Draws(server_seed))


def test_the_house_figures_are_those_that_the_word_list_gives():
    derived = derive()
    assert derived["tiles"] == HOUSE.tiles.as_text()
    assert (derived["bingo_bonus"], derived["reach"]) == (HOUSE.bingo_bonus, REACH)


def test_the_default_is_the_house_set():
    state = start()
    assert state.equipment == HOUSE
    assert ([len(rack) for rack in state.racks], len(state.bag)) == ([7, 7], 86)
    assert HOUSE.layout[:8] == (
        "d.T.d.....d.T.d",
        ".......D.......",
        "T.d.........d.T",
        ".....t...t.....",
        "d...D.....D...d",
        "...t...d...t...",
        "...............",
        ".D...d.D.d...D.",
    )


def test_the_tournament_preset_has_the_familiar_figures():
    tiles = start(preset="tournament").equipment.tiles
    assert (len(tiles.all_tiles()), tiles.worth(tiles.all_tiles())) == (100, 187)
    assert Counter("".join(TOURNAMENT.layout)) == {".": 164, "d": 24, "t": 12, "D": 17, "T": 8}


@pytest.mark.parametrize(("width", "height"), [(5, 5), (11, 11), (15, 15), (9, 21), (25, 25)])
def test_a_house_layout_is_symmetric_and_no_ordinary_word_covers_two_word_bonuses(width, height):
    layout = house_layout(width, height)
    assert (len(layout[0]), len(layout)) == (width, height)
    assert layout == layout[::-1] == tuple(row[::-1] for row in layout)
    for line in [*layout, *map("".join, zip(*layout, strict=True))]:
        for at in range(len(line)):
            assert sum(symbol in "DT" for symbol in line[at : at + REACH + 1]) <= 1


def test_the_turn_order_and_the_bag_are_random():
    states = [start(4, server_seed=str(seed)) for seed in range(20)]
    assert {state.turn for state in states} == {0, 1, 2, 3}
    assert len({state.bag for state in states}) == 20


def test_a_chosen_seed_and_the_same_moves_give_the_same_game_and_it_says_so():
    one, other = (start(server_seed=server, seed="club night") for server in ("one", "other"))
    exchange = engine.read_action(RULES, {"type": "exchange", "letters": one.racks[one.turn]})
    assert RULES.apply(one, one.turn, exchange, Facts(0)) == RULES.apply(
        other, other.turn, exchange, Facts(9)
    )
    assert RULES.view(one, Viewer(None))["seed_chosen"]
    assert not RULES.view(start(), Viewer(None))["seed_chosen"]


def test_a_layout_and_tiles_are_read_as_people_type_them():
    equipment = start(
        layout="\r\n T . . . . . T\r\n…d…\r\n\r\n...D...\n...t...\n.......\n",
        tiles="a 9 1\r\nE\u0301: 3, 2;\tq=4 10,\n? 0 0\n",
        rack_size=4,
        bingo_bonus=0,
    ).equipment
    assert equipment.layout == ("T.....T", "...d...", "...D...", "...t...", ".......")
    assert equipment.tiles.as_text() == "A 9 1, Q 4 10, É 3 2, ? 0 0"
    assert (equipment.rack_size, equipment.bingo_bonus) == (4, 0)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"width": 14}, "cannot be 14 by 15"),
        ({"height": 27}, "cannot be 15 by 27"),
        ({"layout": "...../...../...../....."}, "cannot be 5 by 4"),
        ({"layout": "/"}, "cannot be 0 by 0"),
        ({"layout": "...../..x.."}, "Row 2 of the layout has 'x'"),
        ({"layout": "...../...."}, "Row 2 of the layout has 4 squares"),
        ({"tiles": "A 9 1, B two 3"}, "at 'B two 3'"),
        ({"tiles": "A 9 1, ß 1 1"}, "at 'ß 1 1'"),
        ({"tiles": "A 9 1, a 1 1"}, "list A twice"),
        ({"tiles": "A 20 1, ? 2 5"}, "blank scores nothing"),
        ({"tiles": "? 20 0"}, "different letters"),
        ({"tiles": "A 501 1"}, "500 at most"),
        ({"tiles": "A 50 100"}, "99 points at most"),
        ({"tiles": "A 13 1"}, "2 racks take 14 tiles, but there are only 13"),
        ({"rack_size": 1}, "rack_size"),
        ({"seed": "a\0"}, "seed"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(options, reason):
    with pytest.raises(Illegal, match=reason):
        start(**options)
