import json
from io import StringIO
from itertools import islice, product
from string import ascii_lowercase

import pytest
from django.core.management import CommandError, call_command

from dictionary.lexicon.five_letters import answers
from dictionary.models import Ruling
from games.kinds.days import today_in
from games.kinds.fiveletters import dealing
from games.kinds.fiveletters.daily import daily_game
from games.kinds.fiveletters.solving import MAX_WORDS
from games.rules.fiveletters.model import Options
from tests.support.factories import act, client_of, make_game
from tests.support.processes import wait_until


@pytest.fixture(autouse=True)
def tables(settings, tmp_path_factory):
    settings.PWUCA_TABLES_DIR = tmp_path_factory.getbasetemp() / "fiveletters-tables"


def ask(game, user):
    return client_of(user).get(f"/api/v1/games/{game.pk}/review?key={game.share_key}")


def review_of(game, user):
    wait_until(lambda: ask(game, user).json()["review"])
    return ask(game, user).json()["review"]


@pytest.mark.django_db(transaction=True)
def test_a_race_is_reviewed_for_each_player_once_all_have_finished(host, member):
    Ruling.objects.create(word="bluse", language="de", is_allowed=False)
    dealt = dealing.material("blume", "Blume")
    game = make_game([host, member], "fiveletters", {"language": "de"}, material=dealt)
    for user, word in [(host, "pizza"), (member, "hallo"), (host, "blume")]:
        act(game, user, "guess", word=word)
    assert ask(game, host).json()["error"]["code"] == "not_finished"
    act(game, member, "resign")
    review = review_of(game, member)
    made = [[(row["word"], row["version"]) for row in rows] for rows in review["players"]]
    assert made == [[("pizza", 1), ("blume", 3)], [("hallo", 2)]]
    assert review["answers"] == len(answers("de")) - 1


@pytest.mark.django_db(transaction=True)
def test_a_daily_words_review_opens_only_to_those_who_have_finished_that_word(host, member):
    def daily(user, language="de"):
        return daily_game(user, Options(language=language), today_in("UTC"))

    def refusal(user):
        response = ask(game, user)
        return response.status_code, response.json()["error"]["code"]

    game = daily(host)
    assert ask(game, host).json()["error"]["code"] == "not_finished"
    act(game, host, "resign")
    assert refusal(None) == refusal(member) == (403, "daily_secret")
    stored = review_of(game, host)
    assert stored["computer"][-1]["word"] == game.material["answer"]
    act(daily(member, "fr"), member, "resign")
    theirs = daily(member)
    assert refusal(None) == refusal(member) == (403, "daily_secret")
    act(theirs, member, "resign")
    assert review_of(game, member) == stored


def solve(*args):
    out = StringIO()
    call_command("solve", "fiveletters", "--json", *map(str, args), stdout=out)
    return json.loads(out.getvalue())


def test_solve_plays_every_answer_of_a_built_in_list():
    report = solve("--language", "de")
    assert sum(report["solved_on_each_try"]) == report["answers"] == len(answers("de"))
    assert report["mean"] < 3.17
    assert report["max"] <= 6


def test_solve_reads_files_as_people_save_them(tmp_path):
    hidden, others = tmp_path / "answers.txt", tmp_path / "guesses.txt"
    hidden.write_text("FIGHT\r\nLight\r\n\r\nmight \r\nnight\r\nfight\r\ncat\r\n", "utf-16")
    others.write_text("flám\nflâme\n", "utf-8")
    assert solve("--answers", hidden, "--guesses", others) == {
        "answers": 4,
        "guesses": 5,
        "skipped_entries": 3,
        "first_guess": "flame",
        "mean": 2,
        "max": 2,
        "solved_on_each_try": [0, 4],
    }
    alone = solve("--answers", hidden, "--guesses", hidden)
    assert (alone["mean"], alone["max"]) == (2.5, 4)


def test_solve_names_what_is_wrong_with_a_file(tmp_path):
    file = tmp_path / "words.txt"
    too_many = map("".join, islice(product(ascii_lowercase, repeat=5), MAX_WORDS + 1))
    with pytest.raises(CommandError, match="Cannot read"):
        solve("--answers", file)
    for text, cause in [("cat\ndog", "no word of five"), ("\n".join(too_many), "The most is")]:
        file.write_text(text)
        with pytest.raises(CommandError, match=cause):
            solve("--guesses", file)
