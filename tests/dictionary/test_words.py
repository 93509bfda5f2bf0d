import gzip
import io

import pytest
from django.core.management import CommandError, call_command

from dictionary import verdicts, wordnet
from dictionary.lexicon import english
from dictionary.models import OfflineEntry
from tests.support.factories import client_of

# In WordNet's format, with glosses of our own.
WORDNET = {
    "index.noun": "  1 A licence line\ngoose n 1 0 1 0 00000010\nrome n 1 0 1 0 00000020\n",
    "data.noun": '00000010 05 n 01 goose 0 000 | a honking bird; "one chased me"\n'
    "00000020 15 n 01 Rome 0 000 | a city\n",
    "noun.exc": "geese goose\n",
    "index.verb": "bake v 1 0 1 0 00000010\n",
    "data.verb": "00000010 30 v 01 bake 0 000 | cook in an oven\n",
} | dict.fromkeys(
    ["verb.exc", "index.adj", "data.adj", "adj.exc", "index.adv", "data.adv", "adv.exc"], ""
)


@pytest.fixture
def wordnet_folder(tmp_path):
    for name, text in WORDNET.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def word(text):
    return client_of(None).get(f"/api/v1/words/{text}").json()


def test_the_api_says_what_would_defend(api):
    api.knows("yeet", "To throw.")
    api.knows("london", part="proper noun")
    answers = {text: word(text) for text in ["LOOK", "yeet", "london", "qqqq", "at"]}
    assert {text for text, answer in answers.items() if answer["valid"]} == {"LOOK", "yeet"}
    assert answers["yeet"]["definitions"][0]["definition"] == "To throw."
    assert word("a%3Fb")["error"]["code"] == "not_a_word"


def test_the_word_page_shows_the_entry_with_its_credit_and_lists(api):
    api.knows("tain", "Tin foil, <b>for mirrors</b>.")
    page = client_of(None).get("/words", {"q": " TAIN "}, follow=True).text
    parts = ["/tain/", "https://audio.example/tain.mp3", "https://source.example/tain", "CC BY-SA"]
    assert all(part in page for part in [*parts, "&lt;b&gt;for mirrors", "not the everyday one"])


def test_under_the_classic_rule_a_404_counts_except_for_everyday_words(api):
    tain, look = (verdicts.by_api(text, "standard") for text in ("tain", "look"))
    assert (tain.valid, tain.source) == (False, "api")
    assert (look.valid, look.source, look.api_unavailable) == (True, "list", True)


def test_wordnet_defines_words_and_their_forms_and_imports_twice(db, wordnet_folder):
    for _ in range(2):
        call_command("import_wordnet", wordnet_folder, stdout=io.StringIO())
    assert OfflineEntry.objects.filter(word="goose").count() == 1
    assert word("goose")["definitions"] == [
        {"part_of_speech": "noun", "definition": "a honking bird", "example": "one chased me"}
    ]
    assert word("geese")["definitions"][0]["definition"] == "(goose) a honking bird"
    assert word("baking")["definitions"][0]["definition"] == "(bake) cook in an oven"
    assert "Princeton" in word("baked")["credit"]
    assert not wordnet.entry("rome").is_common_word


def test_a_wrong_or_damaged_wordnet_folder_imports_nothing(db, wordnet_folder):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import_wordnet", wordnet_folder / "elsewhere")
    (wordnet_folder / "index.verb").write_text("bake v 1 0 1 0 99\n")
    with pytest.raises(CommandError, match=r"index\.verb, line 1"):
        call_command("import_wordnet", wordnet_folder)
    assert not OfflineEntry.objects.exists()


@pytest.mark.outside_data
def test_the_full_list_holds_nearly_all_of_enable(outside_data):
    enable = gzip.decompress((outside_data / "enable1.txt.gz").read_bytes()).decode().split()
    assert sum(english.is_listed(each, "full") for each in enable) > 0.99 * len(enable)
