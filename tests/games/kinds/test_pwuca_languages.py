"""PWUCA in other languages, and on a person's own list."""

import io
import json
from datetime import date

import pytest
from django.core.management import call_command

from dictionary import appeals, lists
from dictionary.lexicon import languages
from dictionary.models import ListHold
from games.archive import replays
from games.computer.turns import take_turn, think
from games.computer.workers import tables_folder
from games.kinds.base import Player
from games.kinds.pwuca import advice, kind, own_lists, puzzles
from games.play.starting import start_game
from games.rules.pwuca.model import puzzle_options
from games.tables.options import check_playable, resolved
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.support.factories import act, client_of, make_game, make_list, to_move


def spell(game, letters):
    for letter in letters:
        seen = act(game, to_move(game), "letter", letter=letter)
    return seen["view"]


def defend(game, user, word):
    act(game, user, "challenge")
    return act(game, user, "defend", word=word)["view"]["last_round"]


@pytest.mark.parametrize(
    ("language", "letters", "word"),
    [("es", "ARAÑÁ", "araña"), ("de", "bäume", "bäume"), ("fr", "école", "ecole")],
)
def test_a_word_is_completed_in_its_languages_letters(host, language, letters, word):
    game = make_game([host, host], options={"language": language})
    ending = spell(game, letters)["last_round"]
    assert (ending["reason"], ending["word"]) == ("completed", word)


@pytest.mark.parametrize(
    ("language", "letters", "typed", "word"),
    [
        ("en", "euv", "Œuvre", "oeuvre"),
        ("es", "ñue", "PAN\u0303UELO", "pañuelo"),
        ("de", "öss", "Größe", "grösse"),
        ("fr", "oeu", "cœur", "coeur"),
    ],
)
def test_a_defence_is_folded(host, language, letters, typed, word):
    game = make_game([host, host], options={"language": language, "min_length": 5})
    spell(game, letters)
    ending = defend(game, host, typed)
    assert (ending["reason"], ending["word"]) == ("defended", word)


@pytest.mark.parametrize(("language", "letter"), [("en", "ñ"), ("de", "ß"), ("es", "я")])
def test_what_is_not_one_letter_of_the_alphabet_is_refused(host, language, letter):
    game = make_game([host, host], options={"language": language})
    with pytest.raises(Refusal, match="not a letter of this game"):
        act(game, host, "letter", letter=letter)


def test_the_language_sets_the_defaults_and_the_api_is_for_english(host, api):
    spanish = resolved(kind, {"language": "es"})
    assert (spanish["dictionary"], spanish["min_length"]) == ("everyday", 5)
    assert resolved(kind, {"language": "es", "min_length": 4})["min_length"] == 4
    with pytest.raises(Refusal, match="only English"):
        resolved(kind, {"language": "es", "dictionary": "api"})
    api.knows("yeets", "Throws.")
    game = make_game([host, host], options={"language": "es"})
    spell(game, "ye")
    assert defend(game, host, "yeets")["reason"] == "not_a_word"


def test_a_ruling_counts_in_its_own_language_only(host):
    appeals.rule(host, "taxis", False)
    appeals.rule(host, "qqqqq", True, "es")
    english, spanish = (make_game([host, host], options={"language": c}) for c in ("en", "es"))
    assert spell(spanish, "taxis")["last_round"]["verdict"]["source"] == "list"
    assert spell(spanish, "qqqqq")["last_round"]["verdict"]["source"] == "ruling"
    assert spell(english, "qqqqq")["last_round"] is None


def play_by_hints(host, options):
    game = start_game(
        kind, options | {"penalty_letters": 1}, [Player(host, "host"), Player.bot(3)], host
    )
    while game.is_playing:
        if game.waiting_on == [0]:
            act(game, host, **advice.hint(host, game.pk)["action"])
        else:
            take_turn(game.pk)
            game.refresh_from_db()
    table, moves = Table.load(game.pk), list(replays.stored_moves(game))
    record = kind.review_record(game, list(replays.states(table, moves)), moves)
    [reviewed] = think("pwuca", "review", record, tables_folder())["rounds"]
    assert not reviewed["lists_overruled"]
    assert reviewed["penalty"]["reason"] in ("concede", "defended", "completed")
    return [letter["fragment"] for letter in reviewed["letters"] if not letter["bluff"]]


def test_the_computer_its_review_and_its_puzzles_keep_to_the_language(host):
    french = languages.get("fr").words
    honest = play_by_hints(host, {"language": "fr"})
    assert len(honest) > 2
    assert all(next(french.words_holding(each, 5), french.size_of(each)) for each in honest)

    day = date(2026, 3, 1)
    daily = puzzles.puzzle_game(host, day, "fr")
    assert daily.options["language"] == "fr" and next(
        french.words_holding(daily.state["fragment"], 5)
    )
    assert puzzles.puzzle_game(host, day, "fr") == daily != puzzles.puzzle_game(host, day)


@pytest.mark.parametrize("code", languages.installed())
def test_what_the_lessons_and_the_front_page_say_is_true(code):
    language, options = languages.get(code), puzzle_options(code)
    avoid, call, lesson, opening = (
        language.setting("pwuca", key) for key in (*puzzles.LESSONS, "opening")
    )

    def completes(word):
        return len(word) >= options.min_length and language.words.is_listed(
            word, options.dictionary
        )

    def is_alive(fragment):
        return any(language.words.words_holding(fragment, options.min_length))

    taught = avoid["fragment"] + avoid["letter"]
    assert all(completes(word) and word[:-1] == avoid["fragment"] for word in avoid["words"])
    assert not completes(taught) and any(completes(taught + each) for each in language.alphabet)
    assert not is_alive(call["fragment"])
    assert completes(lesson["words"][0])
    assert lesson["fragment"] + lesson["letter"] in lesson["words"][0]
    made = [letter + opening["fragment"] for letter in opening["left"]]
    made += [opening["fragment"] + letter for letter in opening["right"]]
    assert sum(map(completes, made)) == 1 and all(map(is_alive, made))


def test_an_own_list_alone_completes_and_defends_as_it_was_dealt(host, member):
    own = make_list(host, "Ñandú\ncañón\ncañones\nnueva york\nzorzal\n")
    appeals.rule(host, "ñandu", False, "es")
    options = {"language": "es", "own_list": own.key}
    assert not make_game([host, member], options=options, is_rated=True).is_rated
    assert set(play_by_hints(host, options)) <= {
        word[start:end]
        for word in ("ñandu", "cañones", "zorzal")
        for start in range(7)
        for end in range(8)
    }
    game = make_game([host, host], options=options)
    assert own.key not in client_of(host).get(f"/api/v1/games/{game.pk}").text
    lists.delete_lists([own])
    assert spell(game, "ñandu")["last_round"]["reason"] == "completed"
    spell(game, "año")
    ending = defend(game, host, "tamaño")
    assert (ending["reason"], ending["example"]) == ("not_a_word", "cañon")
    act(game, host, "resign")
    assert ListHold.objects.get(holder=game.pk).until


def test_a_list_that_cannot_be_played_is_refused(host, monkeypatch):
    options = {"own_list": make_list(host, "cat\nice cream\nмосква\n").key}
    with pytest.raises(Refusal, match="no single word of 4 letters"):
        check_playable(kind, options)
    monkeypatch.setattr(own_lists, "MAX_FRAGMENTS", 5)
    with pytest.raises(Refusal, match="too long"):
        check_playable(kind, options | {"min_length": 3})


def test_the_solver_takes_a_language(tmp_path):
    (words := tmp_path / "words.txt").write_text("ñandús\n", "utf-8")
    arguments = ["--language", "es", "--words", words, "--variant", "classic", "--json"]
    call_command("solve", "pwuca", *arguments, stdout=(out := io.StringIO()))
    assert json.loads(out.getvalue()) == {"winning_openings": ["ñ"]}
