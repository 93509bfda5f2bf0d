import pytest

from dictionary.lexicon import english
from games.bots import crossword
from games.bots.contract import Turn
from games.bots.crossword import vocabulary
from games.bots.crossword.vocabulary import Vocabulary
from games.rules import engine
from games.rules.contract import Facts, Viewer
from games.rules.draws import Draws
from tests.games.rules.crossword.table import RULES, WORDS, Table


def choice(state, level, folder, seed="seed", **knowledge):
    view = RULES.view(state, Viewer(state.turn))
    return crossword.choose(Turn(state.turn, level, view, knowledge, seed, folder))


def word_of(action):
    return "".join(tile["letter"] for tile in action["tiles"])


def own(words):
    return {"own_words": "\n".join(words)}


def play_out(options, levels, folder):
    """The last state, and the words that each seat made."""
    options = engine.read_options(RULES, options)
    state = RULES.setup(options, [None] * len(levels), {}, Draws("deal"))
    words = [set() for _ in levels]
    while not state.ending:
        seat = state.turn
        action = engine.read_action(RULES, choice(state, levels[seat], folder, str(state.scores)))
        step = RULES.apply(state, seat, action, Facts(0, {"verdicts": []}))
        words[seat] |= {made["word"].lower() for made in step.events[0].get("words", [])}
        state = step.state
    return state, words


def test_the_easy_level_plays_common_words_and_loses_to_the_hard_one(folder):
    state, (easy, hard) = play_out({}, [1, 3], folder)
    assert state.scores[1] > state.scores[0] + 100 > 200
    assert easy <= set(english.words_up_to(35))
    assert set(english.words_up_to(70)) >= hard - set(english.words_up_to(35)) != set()


@pytest.mark.parametrize(
    "options",
    [
        {"width": 5, "height": 9, "rack_size": 2},
        {"width": 9, "height": 7, "rack_size": 9, "dictionary": "challenge", "bingo_bonus": 0},
    ],
)
def test_every_level_plays_a_custom_game_to_its_end(folder, options):
    state, words = play_out(options, [1, 2, 3, 3], folder)
    assert all(words) and state.ending
    assert all(english.is_listed(word, "standard") for word in set().union(*words))


def test_the_hard_level_gives_up_a_few_points_to_keep_a_blank(folder):
    state = Table("CAT?ERN", "E").state.but(scoreless=5)
    assert word_of(choice(state, 2, folder, **own(["at", "cozens", "cantor"]))) == "CANTOR"
    assert word_of(choice(state, 3, folder, **own(["cat", "cantor"]))) == "CAT"


def test_only_the_hard_level_exchanges_a_bad_rack_that_has_a_play(folder):
    table, words = Table("UUUVVQS", "E"), own(["us"])
    assert choice(table.state, 3, folder, **words) == {"type": "exchange", "letters": "UUVV"}
    assert word_of(choice(table.state, 2, folder, **words)) == "US"
    assert word_of(choice(table.state.but(bag="EEEEEE"), 3, folder, **words)) == "US"
    assert word_of(choice(table.state.but(scoreless=5), 3, folder, **words)) == "US"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_without_a_play_a_bot_exchanges_or_else_passes(folder, level):
    state = Table("VVWWQ", "E").state
    assert choice(state, level, folder, **own(["at"]))["type"] == "exchange"
    assert choice(state.but(bag=""), level, folder, **own(["at"])) == {"type": "pass"}


def test_the_endgame_blocks_the_only_place_for_the_other_rack(folder):
    tiles = "A 1 1, T 1 1, C 1 3, S 1 5, Z 1 10, V 1 4"
    table = Table("CSV", "Z", bag="", tiles=tiles, rack_size=2, layout="/".join(["....."] * 5))
    state = table.state.but(board=(".....", ".....", "..AT.", ".....", "....."))
    words = own(["cat", "ats", "zat", "zats"])
    laid = {level: word_of(choice(state, level, folder, **words)) for level in (2, 3)}
    assert laid == {2: "S", 3: "C"}


@pytest.mark.parametrize(("word", "answer"), [("TAC", "challenge"), ("CAT", "pass")])
def test_a_bot_challenges_a_false_word_and_accepts_a_good_one(folder, word, answer):
    table = Table("CAT", "S", bag="", dictionary="challenge")
    table.play("8H", word)
    assert choice(table.state, 3, folder, **own(WORDS)) == {"type": answer}
    easy = {choice(table.state, 1, folder, str(seed), **own(WORDS))["type"] for seed in range(9)}
    assert easy == {answer, "pass"}


def test_an_offensive_word_is_neither_played_nor_challenged(folder):
    word = min(word for word in english.offensive_words() if len(word) == 4 and word.isalpha())
    table = Table(word.upper(), "E", bag="", dictionary="challenge")
    assert choice(table.state, 2, folder, **own([word])) == {"type": "pass"}
    table.play("8H", word.upper())
    assert choice(table.state, 2, folder, **own([word])) == {"type": "pass"}
    assert choice(table.state, 2, folder, **own([word]), denied=[word]) == {"type": "challenge"}


def test_graphs_are_mapped_from_files_that_are_few_and_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(vocabulary, "MAX_FILES", 2)
    for word in ("at", "ta", "aa"):
        graph = Vocabulary(own_words=word).graph("AT", tmp_path)
        assert word.upper() in graph and not graph.edges.flags.writeable
    files = list(tmp_path.iterdir())
    assert len(files) == 2
    del graph
    for file in files:
        file.write_bytes(file.read_bytes()[:-9])
    assert "AA" in Vocabulary(own_words="aa").graph("AT", tmp_path)
