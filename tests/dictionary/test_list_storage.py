import itertools
import random
import string
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.leaving import export
from dictionary import list_holds, list_versions, lists
from dictionary.lexicon import list_index
from dictionary.lexicon.list_index import WordsInMemory, as_lines, word_key
from dictionary.models import ListHold, ListIndex, ListPart, ListVersion, WordList
from pwuca_core.refusals import Refusal
from tests.support.factories import client_of, make_list

WORDS = ["zq" + "".join(each) for each in itertools.product(string.ascii_lowercase, repeat=2)]


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(list_index, "PART_LENGTH", 40)


def saved(owner, pairs):
    word_list = WordList(owner=owner, name="A list")
    lists.save_lines(word_list, as_lines(pairs))
    return word_list


@pytest.mark.parametrize("seed", range(5))
def test_a_stored_list_answers_as_one_in_memory_does(host, small_parts, seed):
    chance = random.Random(seed)
    words = {"".join(chance.choices("aáb -ß𐐨", k=chance.randint(1, 4))) for _ in range(200)}
    pairs = [(word, chance.choice(["", 'A "clue",\u2028\\ too'])) for word in sorted(words)]
    word_list, plain = saved(host, pairs), WordsInMemory(pairs)
    stored = lists.words_of(word_list.version_id)
    assert ListPart.objects.count() > 20
    assert lists.lines_of(word_list.version_id) == as_lines(pairs)
    assert word_list.version.entries == [list(pair) for pair in pairs]
    assert list(stored.traits & (list_index.HAS_VECTOR - 1)) == list(plain.traits)
    keys = [word_key(word) for word, _ in chance.sample(pairs, 9)] + ["absent"]
    places = stored.places_of(keys)
    assert sorted(places) == sorted(plain.places_of(keys))
    assert [entry[:2] for entry in stored.read(places)] == [pairs[at] for at in sorted(places)]


def test_the_index_that_is_stored_keeps_its_form():
    index = list_index.index_of("café\tHot\ncafe\t\n")
    assert (index.starts, index.traits) == (bytes(4), bytes([17, 20]))
    assert index.digests.hex() == "0000007816ca9d570100007816ca9d57"


def test_a_long_list_is_indexed_apart_and_downloads_whole(host):
    pairs = [[word, "A clue of some length, " * 3] for word in WORDS]
    assert saved(host, pairs).size == len(WORDS)
    assert export(host)["word_lists"] == [{"name": "A list", "version__entries": pairs}]


def test_a_version_can_still_be_made_from_its_entries(db):
    version = ListVersion.objects.create(entries=[("owl", "Hoots")])
    assert ListVersion.objects.get().entries == [["owl", "Hoots"]]
    assert lists.clues_of(version.pk) == {"owl": "Hoots"}


def test_a_page_reads_only_its_own_words(host, small_parts):
    url, client = saved(host, [(word, "") for word in WORDS]).get_absolute_url(), client_of(host)
    with CaptureQueriesContext(connection) as queries:
        last = client.get(url, {"page": 3})
    assert [entry.word for entry in last.context["entries"]] == WORDS[500:]
    assert "Words 501 to 676 of 676" in last.text
    assert sum("dictionary_listpart" in query["sql"] for query in queries) == 4
    for odd in ("0", "x", "9" * 30):
        assert client.get(url, {"page": odd}).status_code == 200


def test_deleting_erases_the_words_afterwards_or_else_pruning_does(
    host, django_capture_on_commit_callbacks
):
    first, second = make_list(host, "owl"), make_list(host, "cat")
    with django_capture_on_commit_callbacks(execute=True):
        lists.delete_lists([first])
    with pytest.raises(Refusal, match="was deleted"):
        lists.lines_of(first.version_id)
    lists.delete_lists([second])
    assert (ListPart.objects.count(), ListIndex.objects.count()) == (1, 1)
    list_holds.prune()
    assert (ListPart.objects.count(), ListIndex.objects.count()) == (0, 0)


def test_a_save_that_fails_changes_nothing_and_takes_no_room(host, monkeypatch):
    word_list = make_list(host, "owl")
    monkeypatch.setattr(list_versions, "write", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        lists.save_lines(word_list, "cat\t\n")
    assert WordList.objects.get().version.entries == [["owl", ""]]
    assert lists.stored_bytes(host) == len("owl\t\n")


def test_a_save_does_not_bring_back_a_list_deleted_meanwhile(host):
    word_list = make_list(host, "owl")
    lists.delete_lists(WordList.objects.all())
    with pytest.raises(Refusal, match="was deleted"):
        lists.save_lines(word_list, "cat\t\n")
    assert not ListVersion.objects.exists()


def test_the_limit_counts_versions_that_games_hold(host, member, monkeypatch):
    monkeypatch.setattr(lists, "MAX_STORED_BYTES", 12)
    word_list = make_list(host, "owl")
    list_holds.hold("game", word_list.version_id)
    lists.save_lines(word_list, "cat\t\n")
    with pytest.raises(Refusal, match="old versions that games still use"):
        make_list(host, "fox")
    assert make_list(member, "fox")
    list_holds.release("game", after=timedelta(days=-1))
    list_holds.prune()
    assert make_list(host, "fox")
    assert not ListHold.objects.exists()
    assert "10\xa0bytes of 12\xa0bytes" in client_of(host).get("/lists").text


def test_someone_over_the_limit_may_change_a_list_but_not_grow_it(host, monkeypatch):
    word_list = make_list(host, "owl")
    monkeypatch.setattr(lists, "MAX_STORED_BYTES", 1)
    lists.save_lines(word_list, "cat\t\n")
    with pytest.raises(Refusal, match="can take up"):
        lists.save_lines(word_list, "cats\t\n")
    assert lists.clues_of(WordList.objects.get().version_id) == {"cat": ""}
