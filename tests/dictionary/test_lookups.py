"""The cache and the client, against a stand-in that misbehaves."""

import gzip
import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.db import connection
from django.utils import timezone

from dictionary import verdicts
from dictionary.free_dictionary import budget, cache, client
from dictionary.free_dictionary.parsing import parse_entry
from dictionary.models import ApiCall, ApiState, Lookup
from tests.support.factories import client_of
from tests.support.processes import wait_until
from tests.support.stand_in import NOT_FOUND, entry, reply


def ask(word, is_live=True, patience=20):
    return cache.look_up(word, is_live=is_live, until=time.monotonic() + patience)


def drip(start):
    def send(handler):
        handler.wfile.write(start)
        for _ in range(3000):
            handler.wfile.write(b"x")
            time.sleep(0.1)

    return send


def test_a_hit_keeps_the_body_and_senses_and_is_asked_for_once(api):
    api.knows("lantern", "A lamp.")
    assert ask("lantern").entry["senses"][0]["definition"] == "A lamp."
    assert json.loads(ask("lantern").body) == entry("lantern", "A lamp.")
    assert api.asked == ["lantern"]


def test_a_stale_hit_is_served_while_it_refreshes_and_outlives_a_404(api):
    api.knows("lantern", "Old.")
    ask("lantern")
    for answer in (reply(200, entry("lantern", "New.")), reply(404, NOT_FOUND)):
        before = Lookup.objects.get().entry
        Lookup.objects.update(fetched_at=timezone.now() - timedelta(days=181))
        api.released.clear()
        api.replies["lantern"] = api.held(answer)
        assert ask("lantern").entry == before
        api.released.set()
        cache.settle()
        assert Lookup.objects.get().is_fresh
        assert ask("lantern").entry["senses"][0]["definition"] == "New."


def test_a_404_lasts_for_days(api):
    for days, asked in [(0, 1), (2, 1), (4, 2)]:
        Lookup.objects.update(fetched_at=timezone.now() - timedelta(days=days))
        assert not ask("zzz").found
        assert len(api.asked) == asked


FAILURES = {
    "500": reply(500, NOT_FOUND),
    "502": reply(502, b"<html>Bad gateway</html>"),
    "522": reply(522, b""),
    "429 as text": reply(429, b"Slow down", {"Retry-After": 300}),
    "429 as JSON": reply(429, NOT_FOUND),
    "HTML as 200": reply(200, b"<html>Hello</html>"),
    "HTML as 404": reply(404, b"<html>No such site</html>"),
    "empty list": reply(200, []),
    "wrong shape": reply(200, [{"meanings": [{"definitions": 7}, None]}, 3]),
    "deep": reply(200, b"[" * 100_000),
    "redirect": reply(302, b"", {"Location": "/en/other"}),
    "huge": reply(200, entry("word", "x" * 2_000_000)),
    "huge once unpacked": reply(
        200, gzip.compress(b" " * 20_000_000), {"Content-Encoding": "gzip"}
    ),
    "cut short": reply(200, b"[", {"Content-Length": 500}),
    "hangs up": lambda handler: None,
    "silence": lambda handler: time.sleep(2),
    "dripping headers": drip(b"HTTP/1.1 200 OK\r\nX-Slow: "),
    "dripping body": drip(b"HTTP/1.1 200 OK\r\n\r\n"),
}


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_is_never_stored_as_a_verdict(api, monkeypatch, name):
    monkeypatch.setattr(client, "REQUEST_SECONDS", 0.6)
    api.otherwise = FAILURES[name]
    assert ask("word") is None
    assert not Lookup.objects.exists()
    assert ApiState.objects.get().last_failure
    assert "other" not in api.asked


def test_a_move_stops_waiting_and_the_late_answer_is_kept(api):
    api.replies["yeet"] = api.held(reply(200, entry("yeet")))
    verdict = verdicts.by_list_or_api("yeet", is_live=True, until=time.monotonic() + 0.2)
    assert (verdict.valid, verdict.source, verdict.api_unavailable) == (False, "list", True)
    api.released.set()
    cache.settle()
    assert verdicts.by_list_or_api("yeet", is_live=True).source == "api"


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(api, as_date):
    then = timezone.now() + timedelta(seconds=900)
    api.otherwise = reply(429, b"", {"Retry-After": format_datetime(then) if as_date else 900})
    ask("one")
    ask("two")
    assert api.asked == ["one"]
    assert abs(ApiState.objects.get().quiet_until - then) < timedelta(seconds=30)


def test_calls_stop_in_an_outage_and_a_probe_finds_the_recovery(api):
    api.otherwise = reply(502, b"")
    for word in "abcdefg":
        ask(word)
    assert api.asked == list("abcde")
    ApiState.objects.update(quiet_until=timezone.now())
    for word in "hi":
        ask(word)
    api.otherwise = reply(404, NOT_FOUND)
    ApiState.objects.update(quiet_until=timezone.now())
    for word in "jk":
        ask(word)
    assert api.asked == list("abcdehjk")


def test_the_budget_counts_every_processes_calls_and_keeps_a_part_for_games(api):
    def elsewhere(count):
        ApiCall.objects.bulk_create(ApiCall(word="x", is_open=False) for _ in range(count))

    elsewhere(250)
    ask("browsed", is_live=False)
    ask("played")
    elsewhere(149)
    ask("late")
    ApiCall.objects.update(started_at=timezone.now() - timedelta(seconds=301))
    ask("later", is_live=False)
    assert api.asked == ["played", "later"]


def test_twenty_people_asking_for_one_word_make_one_request(api):
    api.replies["dusk"] = api.held(reply(200, entry("dusk")))

    def one_person(number):
        try:
            return ask("dusk", is_live=number % 2 == 0).found
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as pool:
        answers = pool.map(one_person, range(20))
        wait_until(lambda: api.asked)
        api.released.set()
        assert list(answers) == [True] * 20
    assert api.asked == ["dusk"]


def test_a_word_that_another_process_is_asking_for_is_not_asked_again(api):
    call = budget.open_call("dusk", is_live=True)
    assert ask("dusk", patience=0.3) is None
    Lookup.objects.create(word="dusk", found=False, body="{}")
    budget.close_call(call, None)
    cache.settle()
    assert api.asked == []


def test_only_a_normalised_word_reaches_the_url(api):
    for typed in ["%20Caf%C3%A9", "a%3Fb", "%2E%2E", "a%23", "x" * 61]:
        client_of(None).get(f"/api/v1/words/{typed}")
    assert ask("../secret") is None
    cache.settle()
    assert api.asked == ["cafe"]


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "http://a.example/", "https://", "https://[", 7]
)
def test_links_that_are_not_https_are_dropped(url):
    [body] = entry("word")
    body |= {"sourceUrls": [url], "phonetics": [{"audio": url}], "license": {"url": url}}
    parsed = parse_entry([body])
    assert (parsed.source_urls, parsed.audio_url, parsed.licence_url) == ([], "", "")


@pytest.mark.outside_data
def test_every_recorded_body_parses(outside_data):
    folder = outside_data / "free-dictionary"
    corpus = json.loads((folder / "corpus_99_words.json").read_bytes())
    bodies = [*corpus.values(), *(json.loads(path.read_bytes()) for path in folder.glob("200_*"))]
    assert len(corpus) == 99
    assert all(parse_entry(body).is_common_word for body in bodies)
    assert parse_entry(json.loads((folder / "404.json").read_bytes())) is None
