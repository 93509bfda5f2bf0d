import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.kinds.crossword import kind
from games.kinds.crossword.models import BestPlayPuzzle
from tests.games.rules.crossword.table import tiles_at
from tests.support.crossword import SHORT_GAME
from tests.support.factories import act, client_of, make_game


def sent(play):
    tiles = [
        {"row": row, "col": col, "letter": face, "blank": face.islower()}
        for row, col, face in play["tiles"]
    ]
    return {"tiles": json.dumps(tiles)}


def begin(user, path="/crossword/daily"):
    client = client_of(user)
    url = client.post(path).url
    return client, url, BestPlayPuzzle.objects.get(pk=url.rpartition("/")[2]).data["best"]


def test_the_daily_keeps_its_answer_until_it_is_found(host, member):
    client, url, best = begin(host)
    today = timezone.localdate()
    assert best[0]["word"] not in client.get(url).text
    for _twice in range(2):
        assert client.post(f"{url}/answer", sent(best[1])).status_code == 200
    assert client.post(f"{url}/answer", sent({"tiles": [[0, 0, "Q"]] * 2})).status_code == 409
    assert "2 tries left" in client.get(url).text and kind.daily(host, today).state == "going"
    assert client_of(member).get(url).status_code == 302
    assert client_of(member).post(f"{url}/answer", sent(best[0])).status_code == 404

    client.post(f"{url}/answer", sent(best[0]))
    client.post(f"{url}/give-up")
    assert (kind.daily(host, today).state, kind.daily(host, today).streak) == ("solved", 1)
    assert [result.tries for result in kind.daily_results([host.pk], today)] == [2]
    assert begin(member)[1] == url == begin(host)[1]

    kind.merge_guest(host, member)
    assert kind.export(member)["puzzles"][0]["is_solved"] is True
    kind.forget(member)
    assert kind.export(member) == {}


def test_three_wrong_plays_end_a_puzzle_and_the_series_goes_on(host):
    client, url, best = begin(host, "/crossword/puzzles/next")
    assert begin(host, "/crossword/puzzles/next")[1] == url
    for play in (*best[1:4], best[0]):
        client.post(f"{url}/answer", sent(play))
    assert f"The best play was {best[0]['word'].upper()}" in client.get(url).text
    assert begin(host, "/crossword/puzzles/next")[1] != url


@pytest.mark.parametrize("is_upload", [False, True])
def test_any_play_can_be_ranked_once_the_game_is_over(host, member, is_upload):
    game, client = make_game([host, member], "crossword", SHORT_GAME), client_of(host)
    url = f"/crossword/try/{game.pk}"

    def tried(word, version=0):
        return client.get(url, {"version": version, "tiles": json.dumps(tiles_at("8H", word))})

    act(game, host, "play", tiles=tiles_at("8H", "AT"))
    assert tried("CAT").status_code == 409
    act(game, member, "resign")
    if is_upload:
        file = SimpleUploadedFile("a.gcg", client.get(f"/crossword/{game.pk}.gcg").content)
        url = client.post("/crossword/gcg", {"file": file}).url + "/try"
    cat, ace = (tried(word).json() for word in ("CAT", "ACE"))
    assert (cat["played"]["score"], cat["played"]["kept"], cat["is_listed"]) == (10, "EEEQ", True)
    assert ace["played"]["rank"] < cat["played"]["rank"] <= cat["play_count"]
    assert tried("TQ").json()["is_listed"] is False
    assert [tried("ZOO").status_code, tried("CAT", 9).status_code] == [409, 404]
