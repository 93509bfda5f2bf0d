import re

import pytest

from dictionary.lexicon import word_vectors
from dictionary.lexicon.codewords import card_words
from dictionary.models import Ruling
from games.computer.turns import take_turn
from games.kinds import KINDS
from games.kinds.base import Player
from games.play import interventions
from games.play.starting import start_game
from lobbies import bots, hosting
from pwuca_core.refusals import Refusal
from tests.support.codewords import cards_of, made_up_words
from tests.support.factories import UserFactory, act, make_game, make_list, make_lobby

KIND = KINDS["codewords"]


@pytest.fixture
def user(db):
    return UserFactory()


def alone(user, previous=None, **options):
    players = KIND.computer_table(Player(user, user.name), 1)
    return start_game(KIND, options, players, user, previous=previous)


def reds_turn(game):
    game.state["turn"], game.waiting_on = 0, [game.state["masters"][0]]
    game.save()
    return game


def refusal(call, *args, **fields):
    with pytest.raises(Refusal) as caught:
        call(*args, **fields)
    return caught.value


@pytest.mark.parametrize("people", [1, 2, 3])
def test_one_to_three_people_play_a_round_with_computers(db, people):
    users = UserFactory.create_batch(people)
    options = {"rows": 3, "columns": 3, "computer_role": "master"}
    lobby = make_lobby(*users, game="codewords", options=options)
    for _seat in range(4 - people):
        bots.add(lobby, users[0], 2)
    game = hosting.start(lobby, users[0])
    while game.is_playing:
        seat, version = game.waiting_on[0], game.version
        if seat >= people:
            take_turn(game.pk)
        elif game.state["hint"]:
            [index, *_] = cards_of(game.state, ["red", "blue"][game.state["turn"]])
            act(game, users[seat], "vote", index=index)
        else:
            act(game, users[seat], "hint", word="quixotic", count=1)
        game.refresh_from_db()
        assert game.version > version
    assert game.state["ending"]["reason"] == "all_found"
    assert "timeout" not in {move.action["type"] for move in game.moves.all()}


def test_a_hint_that_the_computer_does_not_know_is_said_so_and_given_again(user):
    game = reds_turn(alone(user, computer_role="guesser"))
    refused = refusal(act, game, user, "hint", word="Zqxv", count=1)
    assert refused.code == "hint_unknown"
    assert "The computer doesn’t know ZQXV" in refused.message
    assert not game.moves.exists()
    assert act(game, user, "hint", word="Einstein", count=1)["view"]["phase"] == "guess"


def test_any_hint_may_be_given_while_a_person_guesses(user):
    game = reds_turn(alone(user, computer_role="guesser"))
    interventions.seat_latecomer(game.pk, Player(UserFactory(), "Late", 0))
    assert act(game, user, "hint", word="zqxv", count=1)["view"]["phase"] == "guess"


@pytest.mark.parametrize(
    ("role", "masters"),
    [
        ("rotate", [[0, 2], [1, 3], [0, 2]]),
        ("master", [[0, 2], [0, 3], [0, 2]]),
        ("guesser", [[1, 2], [1, 3], [1, 2]]),
    ],
)
def test_who_is_game_master_round_after_round(user, role, masters):
    game = None
    for expected in masters:
        game = alone(user, game, computer_role=role)
        assert game.state["masters"] == expected
        game.state["ending"] = {"winner": 0, "reason": "all_found"}


def test_a_computer_is_told_the_hints_and_rulings_but_no_colours(user):
    Ruling.objects.create(word="orchard", is_allowed=False)
    game = reds_turn(alone(user, computer_role="guesser"))
    act(game, user, "hint", word="einstein", count=2)
    assert KIND.bot_knowledge(game, 0) == {
        "computers": [0, 2, 3],
        "hints": [{"team": 0, "word": "einstein", "count": 2, "found": 0}],
        "denied": ["orchard"],
    }


@pytest.mark.parametrize(
    ("code", "hint", "near"),
    [("es", "frutas", "manzana"), ("de", "früchte", "apfel"), ("fr", "fruits", "pomme")],
)
def test_computers_play_an_own_list_in_its_language(user, code, hint, near):
    known = {near, *card_words(code)[-8:]}
    key = make_list(user, "\n".join([*known, *made_up_words(40)])).key
    options = {"language": code, "word_list": key, "rows": 3, "columns": 3}
    game = reds_turn(alone(user, computer_role="guesser", **options))
    assert set(game.state["words"]) == known
    act(game, user, "hint", word=hint, count=1)
    take_turn(game.pk)
    game.refresh_from_db()
    assert [game.state["words"][at] for at in game.state["turned"]] == [near]


def test_what_a_hint_meant_is_told_only_once_the_round_is_over(user, client):
    game = reds_turn(alone(user, language="es"))
    take_turn(game.pk)
    game.refresh_from_db()
    [meaning] = game.state["meanings"]
    assert len(meaning["cards"]) == meaning["count"]
    assert set(meaning["cards"]) <= set(cards_of(game.state, "red"))
    client.force_login(user)
    for path in ("", "/moves"):
        answer = client.get(f"/api/v1/games/{game.pk}{path}")
        assert answer.status_code == 200
        assert not re.search('"mean(t|ings)"', answer.getvalue().decode())
    [assassin] = cards_of(game.state, "black")
    assert act(game, user, "vote", index=assassin)["view"]["meanings"] == [meaning]


def test_a_hint_cannot_mean_a_rival_s_card(user):
    game = reds_turn(alone(user, computer_role="guesser"))
    fields = {"word": "einstein", "count": 1, "meant": cards_of(game.state, "blue")[:1]}
    assert refusal(act, game, user, "hint", **fields).code == "not_own_cards"


def test_computers_refuse_a_language_without_vectors(user, monkeypatch):
    monkeypatch.setattr(word_vectors, "exist_for", lambda code: code != "fr")
    assert refusal(alone, user, language="fr").code == "bots_need_english"


def test_only_words_that_computers_know_are_dealt_from_an_own_list(user):
    known = card_words("en")[:9]
    key = make_list(user, "\n".join([*known, *made_up_words(40)])).key
    assert set(alone(user, word_list=key, rows=3, columns=3).state["words"]) == set(known)
    assert "the computer knows 9 on that list" in refusal(alone, user, word_list=key).message


def test_a_computer_takes_over_only_where_it_knows_the_cards(db):
    users = UserFactory.create_batch(4)
    key = make_list(users[0], "\n".join(made_up_words(25))).key
    odd = make_game(users, "codewords", {"word_list": key, "word_list_use": "mixed"})
    assert refusal(interventions.hand_over, odd.pk, 0, None).code == "card_unknown"
    plain = make_game(users, "codewords")
    plain.state["words"][0] = "cities"
    plain.save()
    interventions.hand_over(plain.pk, 0, None)
    assert plain.seats.get(number=0).bot_level == 2
