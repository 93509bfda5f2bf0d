from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.kinds.crossword import reviewing, uploads
from games.kinds.crossword.models import UploadedRecord
from games.rules.crossword import gcg
from games.rules.crossword.gcg.past import past_turns
from pwuca_site.pruning import prune
from tests.games.rules.crossword.table import random_game, tiles_at
from tests.support.crossword import SHORT_GAME
from tests.support.factories import act, client_of, make_game, make_list

RECORD = b">Ann: CEE 8H EE +4 4"


def upload(content=RECORD, **fields):
    file = SimpleUploadedFile("game.gcg", content)
    return client_of(None).post("/crossword/gcg", {"file": file, **fields}).url


def review_at(url, user=None):
    """Each request waits up to a second."""
    client = client_of(user)
    return next(review for _ in range(120) if (review := client.get(url).json()["review"]))


def finished(host, member, **options):
    game = make_game([host, member], "crossword", SHORT_GAME | options)
    act(game, host, "play", tiles=tiles_at("8H", "CAT"))
    act(game, member, "pass")
    act(game, member, "resign")
    return game, client_of(host).get(f"/crossword/{game.pk}.gcg").content


def test_an_upload_has_one_address_that_opens_without_its_review(db):
    url = upload()
    assert upload() == url != upload(word_list="standard")
    assert "Every score in the file is right" in client_of(None).get(url).text
    assert len(client_of(None).get(f"{url}/frames").json()["frames"]) == 2
    assert list(UploadedRecord.objects.values_list("review", flat=True)) == [None, None]


def test_a_page_stays_small_however_many_figures_are_wrong(db):
    page = client_of(None).get(upload(b">Ann: - +1 0\n" * 3500)).text
    assert "3450 more figures" in page.replace(",", "")
    assert len(page) < 50_000


def test_an_upload_is_reviewed_by_the_chosen_list_or_else_the_one_that_it_names(transactional_db):
    def knows_rare_words(content, **chosen):
        [turn] = review_at(f"{upload(content, **chosen)}/review")["turns"]
        return "CEE" in [play["word"] for play in turn["best"]]

    named = b"#description Played on PWUCA; word-list: standard\n" + RECORD
    assert knows_rare_words(RECORD) and knows_rare_words(named, word_list="full")
    assert not knows_rare_words(named) and not knows_rare_words(RECORD, word_list="standard")


@pytest.mark.parametrize("word_list", ["standard", "full"])
def test_an_uploaded_export_gets_its_games_review(transactional_db, host, member, word_list):
    game, exported = finished(host, member, word_list=word_list)
    review = review_at(f"/api/v1/games/{game.pk}/review", host)
    assert len(review["turns"]) == 2
    assert review_at(f"{upload(exported)}/review") == review


@pytest.mark.parametrize("seed", range(30))
def test_an_export_has_the_turns_of_its_game(db, seed):
    states, events = random_game(seed)
    moves = [SimpleNamespace(events=[each]) for each in events if "rack_" not in each["type"]]
    record = gcg.read(gcg.write(gcg.record_of(states[-1], events, "ABCD")).encode())

    def compared(turn, order):
        fields = turn["did"], turn["board"], turn["rack"], dict(turn["tiles"])
        return order[turn["seat"]], *fields, turn.get("is_rack_whole", True)

    in_file = [compared(turn, states[0].order) for turn in past_turns(record, gcg.rescore(record))]
    in_game = [compared(turn, range(4)) for turn in reviewing.of_game(states, moves)["turns"]]
    assert in_file == in_game


def test_an_export_keeps_a_players_list_secret_and_its_replay_says_so(host, member):
    own = make_list(host, "cat\nsow")
    _game, exported = finished(host, member, own_list=own.key)
    assert b"word-list: own;" in exported and own.key.encode() not in exported
    assert "own list, which the file does not hold" in client_of(None).get(upload(exported)).text


def test_uploads_go_after_a_week_or_when_newer_ones_need_the_room(db, monkeypatch):
    urls = [upload(b">%d: - +0 0" % days) for days in (8, 6, 1, 0)]
    for url, days in zip(urls, (8, 6, 1, 0), strict=True):
        kept = UploadedRecord.objects.filter(pk=url.rpartition("/")[2])
        kept.update(uploaded_at=timezone.now() - timedelta(days=days))
    assert "upload it again" in client_of(None).get(urls[0]).text
    assert prune()["uploads"] == 1
    monkeypatch.setattr(uploads, "MAX_TOTAL_BYTES", 50_000)
    assert prune()["uploads"] == 1
    assert [client_of(None).get(url).status_code for url in urls] == [404, 404, 200, 200]
