from random import Random

import pytest

from dictionary.lexicon import english
from games.bots.contract import LEVELS, Turn
from games.bots.pwuca import choose, tables
from games.bots.pwuca.risk import risks
from games.bots.pwuca.solution import COMMON, RAREST
from games.rules.contract import Viewer
from games.rules.pwuca import Pwuca
from games.rules.pwuca.model import Options, State


@pytest.fixture
def ask(folder):
    """What seat 0 does, as its action or as the fragment that its letter makes."""

    def run(level, fragment, seed=0, players=2, rulings=None, options=None, **position):
        position = {"turn": 0, "last_player": players - 1 if fragment else None} | position
        state = State(
            options=Options(**options or {}),
            order=tuple(range(players)),
            penalties=(0,) * players,
            opener=0,
            fragment=fragment,
            **position,
        )
        view = Pwuca().view(state, Viewer(0))
        action = choose(Turn(0, level, view, {"rulings": rulings or {}}, str(seed), folder))
        if action and action["type"] == "letter":
            letter = action["letter"]
            return letter + fragment if action["side"] == "left" else fragment + letter
        return action

    return run


CHALLENGE = {"type": "challenge"}
CHALLENGED = {"last_player": 0, "challenger": 1, "turn": 1}


def test_the_hardest_varies_its_opening(ask):
    assert len({ask(3, "", seed) for seed in range(8)}) > 3


def test_the_hardest_wins_every_won_round_against_any_safe_letters(ask, standard):
    rng, endings = Random(1), set()
    for seed, fragment in enumerate(["a", "e", "q", "s", "t", "x", "z"]):
        while True:
            made = ask(3, fragment, seed)
            assert made in {grown.fragment for grown in standard.winning_letters(fragment)}
            word = ask(3, made, **CHALLENGED)["word"]
            assert made in word and word != made and not english.is_offensive(word)
            if not (answers := standard.safe_letters(made)):
                break
            fragment = rng.choice(answers).fragment
        endings.add(made)
    assert len(endings) > 1


def test_the_hardest_varies_its_play(ask):
    assert len({ask(3, "ing", seed) for seed in range(8)}) > 2


def test_in_a_lost_round_the_hardest_picks_the_letter_that_is_hardest_to_answer(ask, standard):
    assert standard.winning_letters("l") == []
    risk = {grown.fragment: each for grown, each in risks(standard, "l", 2, RAREST).items()}
    assert 0 < risk[ask(3, "l")] <= 1.15 * min(risk.values()) < max(risk.values()) / 2


def test_with_no_safe_letter_it_bluffs_and_does_not_complete_a_word(ask, standard):
    assert standard.is_alive("unbeknowns") and not standard.safe_letters("unbeknowns")
    for seed in range(5):
        made = ask(3, "unbeknowns", seed)
        assert len(made) == 11 and not standard.completes(made)


@pytest.mark.parametrize("players", [3, 4])
def test_at_a_larger_table_the_hardest_takes_a_sure_escape(ask, standard, players):
    for fragment in ["qua", "ight"]:
        sure = standard.winning_letters(fragment, players)
        assert len(standard.safe_letters(fragment)) > len(sure) > 0
        assert ask(3, fragment, players=players) in {grown.fragment for grown in sure}


def test_only_the_hardest_challenges_out_of_turn_and_only_a_bluff(ask):
    waiting = {"players": 3, "turn": 2, "last_player": 1}
    assert [ask(level, "zqx", **waiting) for level in LEVELS] == [None, None, CHALLENGE]
    assert ask(3, "wkw", **waiting) is None
    assert ask(3, "zqx", players=3, turn=1, last_player=0) is None
    assert ask(3, "zqx", out=(0,), **waiting) is None


def test_the_easiest_knows_only_common_words(ask):
    assert ask(1, "zyg") == CHALLENGE
    assert ask(1, "zyg", **CHALLENGED) == {"type": "concede"}
    assert ask(2, "zyg", **CHALLENGED) == {"type": "defend", "word": "zygote"}
    assert ask(1, "wkw", **CHALLENGED) == {"type": "defend", "word": "awkward"}


def test_the_easiest_mostly_plays_honestly_but_also_bluffs_and_challenges_wrongly(ask, standard):
    plays = [ask(1, "wkw", seed) for seed in range(60)]
    honest = [made for made in plays if made != CHALLENGE and standard.rarity(made) <= COMMON]
    bluffs = [made for made in plays if made != CHALLENGE and not standard.is_alive(made)]
    assert len(honest) > 40 and bluffs and CHALLENGE in plays


def test_bots_follow_the_tables_list_and_length(ask, folder):
    for options in [{"dictionary": "everyday", "min_length": 6}, {"min_length": 3}]:
        options = Options(**options)
        solution = tables.built_in(folder, options.dictionary, options.min_length)
        made = ask(3, "ca", options=options.model_dump())
        assert made in {grown.fragment for grown in solution.winning_letters("ca")}
    assert len(ask(3, "ca", options={"min_length": 6}, **CHALLENGED)["word"]) >= 6


def test_bots_heed_rulings(ask):
    assert ask(3, "wkw", rulings={"awkward": False}, **CHALLENGED)["word"] != "awkward"
    assert ask(3, "zqx", rulings={"zqxes": True}) != CHALLENGE
    assert ask(3, "zqx", rulings={"zqxes": True}, **CHALLENGED)["word"] == "zqxes"
    denied = dict.fromkeys(english.words_holding("wkw", 4), False)
    assert ask(3, "wkw", rulings=denied) == CHALLENGE
    assert {ask(2, "wkw", seed, rulings={"awkw": True}) for seed in range(6)} == {"wkwa"}


def test_no_bot_spells_or_names_an_offensive_word(ask, standard):
    assert "ass" in {grown.fragment for grown in standard.safe_letters("as")}
    assert "ass" not in {grown.fragment for grown in risks(standard, "as", 2, RAREST)}
    for level in LEVELS:
        assert ask(level, "otherfuc", **CHALLENGED) == {"type": "concede"}
    # A person may name one, so it is no bluff.
    assert ask(3, "otherfuc") not in [CHALLENGE, "motherfuc", "otherfuck"]
