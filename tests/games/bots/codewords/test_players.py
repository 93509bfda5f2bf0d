from pathlib import Path

import numpy as np
import pytest

from dictionary.lexicon import word_vectors
from dictionary.lexicon.codewords import card_words
from games.bots.codewords import choose, master
from games.bots.codewords.knowledge import Knowledge, hints_in
from games.bots.contract import Turn
from games.rules.codewords import series
from games.rules.codewords.options import Options
from games.rules.draws import Draws
from tests.games.rules.codewords.table import RULES, Table

VECTORS = word_vectors.built_in()


class BotTable(Table):
    """Red has APPLE, BANK, CAR and DRUM, unless `cards` gives other words and colours."""

    def __init__(self, seats=4, cards=None, people=()):
        super().__init__(seats)
        self.events, self.denied = [], []
        self.computers = [seat for seat in range(seats) if seat not in people]
        if cards:
            pairs = [(word, colour) for colour, words in cards.items() for word in words.split()]
            words, colours = zip(*pairs, strict=True)
            self.state = self.state.but(words=words, colours=colours)

    def act(self, seat, type, **fields):
        step = super().act(seat, type, **fields)
        self.events += step.events
        return step

    def choice(self, seat, level=3, seed="seed"):
        known = Knowledge(computers=self.computers, hints=hints_in(self.events), denied=self.denied)
        return choose(Turn(seat, level, self.view(seat), known.model_dump(), seed, Path()))

    def answer(self, word, count, level=3):
        """The cards that red's guesser turns. Blue then passes."""
        before = len(self.turned)
        self.act(0, "hint", word=word, count=count)
        while self.waiting_on == [2]:
            self.act(2, **self.choice(2, level))
        if self.waiting_on:
            self.act(1, "timeout")
        return set(self.turned[before:])


ZOO = {"red": "apple lemon cherry piano violin", "blue": "tiger lion", "black": "rocket"}


@pytest.mark.parametrize("seed", range(6))
def test_computers_play_a_round_legally_and_keep_clear_of_assassins(seed):
    options = Options(rows=3 + seed, columns=5, assassins=seed % 3, limit_guesses=seed % 2)
    table, teams, draws = BotTable(6), [0, 1] * 3, Draws(str(seed))
    material = series.deal(series.Series(), options, [card_words("en")], "abcdef", teams, draws)
    table.state = RULES.setup(options, teams, material, draws)
    while table.waiting_on:
        choices = ((s, table.choice(s, (seed + s) % 3 + 1)) for s in table.waiting_on)
        seat, action = next((seat, action) for seat, action in choices if action)
        table.act(seat, **action)
    said = [hint.word for hint in hints_in(table.events)]
    assert table.state.ending.reason == "all_found"
    assert len(said) == len(set(said))


def test_a_tempting_hint_is_dropped_once_it_points_at_the_assassin():
    cards = {"red": "apple lemon cherry", "blue": "hammer", "white": "cloud"}
    free = BotTable(cards=cards | {"black": "rocket"}).choice(0)
    wary = BotTable(cards=cards | {"black": "peach"}).choice(0)
    assert free["count"] == 3
    cosines = VECTORS.directions(["peach", "apple", "lemon", "cherry"]) @ np.transpose(
        VECTORS.directions([free["word"], wary["word"]])
    )
    assert cosines[0, 0] > 0.3
    assert sorted(cosines[1:, 1])[-wary["count"]] > cosines[0, 1] + 0.2


def test_higher_levels_point_at_more_cards():
    assert [BotTable(cards=ZOO).choice(0, level)["count"] for level in (1, 2, 3)] == [1, 2, 3]


def test_hints_vary_and_leave_out_denied_words():
    table = BotTable(cards=ZOO)
    table.denied = {table.choice(0, 1, str(seed))["word"] for seed in range(6)}
    assert len(table.denied) > 1
    assert table.denied.isdisjoint(table.choice(0, 1, str(seed))["word"] for seed in range(6))


@pytest.mark.parametrize(
    ("hint", "card"),
    [("snowman", "snow"), ("ball", "football"), ("sang", "sing"), ("creamy", "ice cream")],
)
def test_the_master_says_nothing_that_is_made_of_a_card(hint, card):
    assert master.is_too_alike(hint, card)


def test_the_guesser_turns_as_many_cards_as_the_hint_counts():
    assert BotTable(cards=ZOO).answer("fruits", 3) == {"apple", "lemon", "cherry"}


def test_it_stops_when_nothing_more_fits():
    table = BotTable(cards={"red": "piano violin shoe", "blue": "tiger", "black": "carrot"})
    assert table.answer("orchestra", 3) == {"piano", "violin"}


def test_an_unlimited_hint_is_followed_while_cards_fit():
    assert BotTable(cards=ZOO).answer("fruit", None) == {"apple", "lemon", "cherry"}


def test_a_hint_of_zero_turns_none_of_the_cards_that_it_names():
    assert BotTable(cards=ZOO).answer("spacecraft", 0) == set()


@pytest.mark.parametrize(("level", "count", "fruits"), [(1, 1, 0), (2, 1, 1), (2, 0, 2)])
def test_above_the_easiest_level_it_comes_back_to_an_unfinished_hint(level, count, fruits):
    table = BotTable(cards=ZOO)
    table.act(0, "hint", word="fruit", count=2)
    table.act(2, "timeout")
    table.act(1, "timeout")
    turned = table.answer("keyboard", count, level)
    assert len(turned & {"apple", "lemon", "cherry"}) == fruits
    assert len(turned) == count + fruits


def test_it_does_not_guess_blindly_at_an_unknown_hint():
    assert BotTable(cards=ZOO).answer("zqxv", 2) == set()


def test_it_waits_for_most_of_its_team_s_people_and_seconds_them():
    table = BotTable(10, people=[2, 4]).hint()
    assert table.choice(6) is None
    table.vote(2, "hook")
    assert table.choice(6) is None
    table.vote(4, "hook")
    assert table.choice(6) == {"type": "vote", "index": 7}


def test_it_takes_its_vote_back_with_the_person_it_followed():
    table = BotTable(10, people=[2]).hint()
    table.act(2, "end_turn")
    table.act(4, **table.choice(4))
    assert table.choice(4) is None
    table.act(2, "retract")
    assert table.choice(4) == {"type": "retract"}


@pytest.mark.parametrize(("people", "choice"), [([1], None), ([], {"type": "redeal"})])
def test_it_replaces_a_game_master_and_ends_a_round_only_if_no_person_can(people, choice):
    table = BotTable(6, people=people)
    table.act(0, "resign")
    assert table.choice(2) == {"type": "take_over"}
    table.act(4, "resign")
    assert table.choice(2) == choice
