from itertools import combinations

import numpy as np
import pytest

from dictionary.lexicon import languages
from games.bots import crossword
from games.bots.crossword import leaves, puzzles
from games.bots.crossword.equity import Position, Ranking
from games.bots.crossword.rack import Rack
from games.bots.crossword.vocabulary import Vocabulary
from games.kinds.crossword.reviewing import position_of
from games.rules import engine
from games.rules.contract import Facts
from games.rules.crossword.presets import TOURNAMENT, preset
from games.rules.draws import Draws
from scripts.learn_leaves import learn
from tests.games.bots.crossword.test_levels import choice
from tests.games.rules.crossword.table import RULES

LETTERS = "".join(TOURNAMENT.tiles.letters)


def worth(weights, tiles, unseen=TOURNAMENT.tiles.counts):
    return weights.leave_worth(Rack(tiles, weights.tiles[:-1]), unseen)[-1]


def reviewed(folder, turns, equipment=TOURNAMENT, **vocabulary):
    record = {"equipment": equipment.model_dump(), "vocabulary": vocabulary, "turns": turns}
    return crossword.review(record, folder)["turns"]


def test_kept_tiles_are_worth_the_mean_of_the_racks_that_they_can_become():
    weights, unseen = leaves.weights_for("en", TOURNAMENT), "UUSRRT?QB"

    def counts(*racks):
        return np.array([[rack.count(tile) for tile in weights.tiles] for rack in racks], float)

    racks = ["QEIS" + "".join(drawn) for drawn in combinations(unseen, 3)]
    # Vowels are drawn as if each were put back, so that part is not exact.
    exact = leaves.Weights(**vars(weights) | {"by_vowels": np.zeros(8)})
    pool = counts(unseen)[0]
    assert exact.expected(counts("QEIS"), pool)[0] == pytest.approx(
        exact.expected(counts(*racks), pool).mean()
    )


def test_a_q_wants_one_u_and_is_worse_when_none_is_left():
    weights = leaves.weights_for("en", TOURNAMENT)
    assert worth(weights, "QU") > worth(weights, "QUU") + 5
    assert worth(weights, "Q") > worth(weights, "Q", TOURNAMENT.tiles.counts | {"U": 0})


def test_learning_finds_that_a_blank_and_an_s_are_worth_keeping(folder):
    graph = Vocabulary(word_list="everyday").graph(LETTERS, folder)
    weights = leaves.adapted(learn(graph, TOURNAMENT, "AEIOU", 120), TOURNAMENT)
    assert worth(weights, "?") > worth(weights, "S") > 0 > worth(weights, "UU")


@pytest.mark.parametrize("code", ["en", "es", "de", "fr"])
@pytest.mark.parametrize("name", ["house", "tournament"])
def test_each_built_in_set_has_learned_weights_of_its_own(code, name):
    equipment = preset(name, code)
    values = [equipment.tiles.values[tile] for tile in [*equipment.tiles.letters, "?"]]
    assert values in [learned.values for learned in leaves._learned(f"{code}-")]
    weights = leaves.weights_for(code, equipment)
    assert worth(weights, "?", equipment.tiles.counts) > 10


@pytest.mark.parametrize(("code", "name"), [("en", "tournament"), ("de", "house")])
def test_the_review_finds_nothing_missed_by_hard_and_medium_keeps_to_known_words(
    folder, code, name
):
    options = engine.read_options(RULES, {"language": code, "preset": name})
    state, turns = RULES.setup(options, [None, None], {}, Draws("equity")), []
    words = {"language": code, "word_list": "standard"}
    while not state.ending:
        action = engine.read_action(RULES, choice(state, 3 - state.turn, folder, **words))
        step = RULES.apply(state, state.turn, action, Facts(0, {"verdicts": []}))
        event, after = step.events[0], step.state.board
        tiles = [((row, col), after[row][col]) for row, col in event.get("squares", [])]
        done = {"did": event["type"], "tiles": tiles, "exchanged": event.get("letters", "")}
        turns.append(position_of(state, len(turns)) | done)
        state = step.state
    review = reviewed(folder, turns, state.equipment, **words)
    hard, medium = ([turn for turn in review if turn["seat"] == seat] for seat in (0, 1))
    assert {turn["missed"] for turn in hard} == {0} != {turn["missed"] for turn in medium}
    assert {turn["played"]["rank"] for turn in hard if turn["played"]} == {1}
    assert any(turn["score"] < turn["top_score"] for turn in hard)
    lists = languages.get(code).words
    assert all(lists.size_of(t["played"]["word"].lower(), 50) for t in medium if t["played"])
    for turn in review:
        equities = [play["equity"] for play in turn["best"]]
        assert equities == sorted(equities, reverse=True)


def test_a_missed_bingo_is_named_unless_another_was_played(folder):
    turn = {"version": 0, "seat": 0, "board": TOURNAMENT.empty_board(), "bag_count": 86}
    turns = [
        turn
        | {
            "rack": "AEINRST",
            "did": "play",
            "tiles": [((7, 7 + at), face) for at, face in enumerate(word)],
        }
        for word in ("AT", "NASTIER")
    ]
    short, bingo = reviewed(folder, turns, own_words="at\nretains\nnastier")
    assert {play["word"] for play in short["missed_bingos"]} == {"RETAINS", "NASTIER"}
    assert bingo["missed_bingos"] == []


def test_a_puzzle_has_one_play_well_ahead_of_every_other(folder):
    words = Vocabulary(word_list="standard")
    found = puzzles.find(TOURNAMENT, words, "seed", folder)
    position = Position.model_validate(found["position"])
    ranking = Ranking(words.graph(LETTERS, folder), TOURNAMENT, "en", position)
    second, first = np.sort(ranking.equities)[-2:]
    assert first - second >= 8 and found["best"][0]["score"] == ranking.plays.scores.max()
    assert found == puzzles.find(TOURNAMENT, words, "seed", folder)
