import itertools
import string
from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from dictionary import lists
from dictionary.models import WordList
from tests.support.factories import UserFactory, client_of, make_list

ADMIN = "/admin/dictionary/topic/add/"


class Editor(HTMLParser):
    """Sends the page's form back as a browser would."""

    def __init__(self, user, url):
        super().__init__()
        self.client, self.url = client_of(user), url
        self.show(self.client.get(url))
        self.values["name"] = "Birds"

    def show(self, page):
        self.page, self.values, self.holder = page, {}, None
        self.feed(page.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("select", "textarea"):
            self.holder = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self.holder] = attrs["value"]
        elif tag == "input" and ("checked" in attrs or attrs["type"] in ("text", "hidden")):
            self.values[attrs["name"]] = attrs.get("value", "on" * ("checked" in attrs))

    def handle_data(self, data):
        if self.holder == "text":
            self.values["text"], self.holder = data.removeprefix("\n").replace("\n", "\r\n"), None

    def send(self, button, file=None, **changes):
        upload = {"file": SimpleUploadedFile("list.txt", file.encode())} if file else {}
        self.show(self.client.post(self.url, self.values | changes | upload | {button: ""}))
        return self.page.text

    def mend(self, old, new):
        self.values[next(name for name, value in self.values.items() if value == old)] = new

    @property
    def entries(self):
        return dict(self.page.context["form"].preview.entries)


@pytest.fixture
def editor(host):
    return Editor(host, "/lists/new")


def saved():
    found = WordList.objects.first()
    return found and lists.lines_of(found.version_id)


@pytest.mark.parametrize("url", ["/lists/new", ADMIN])
def test_nothing_is_saved_unseen(db, url):
    editor = Editor(UserFactory(is_staff=True, is_superuser=True), url)
    assert 'name="confirm"' not in editor.page.text
    assert "<td>hoots &lt;i&gt;</td>" in editor.send("save", file="term,meaning\nowl,hoots <i>")
    assert "You changed something" in editor.send("confirm", text="owl\nwren\nr2d2")
    assert not saved()
    editor.send("confirm")
    assert saved() == "owl\t\nwren\t\n"


def test_skipped_entries_are_mended_in_place_while_the_text_is_edited_too(editor):
    editor.send("preview", text="owl, wr3n, tit, 3\nhen\nj4y\nrook\nswan")
    editor.mend("wr3n", "wren")
    editor.mend("3", "")
    editor.mend("j4y", "jay")
    editor.send("confirm", text="kite\r\n" + editor.values["text"])
    assert " ".join(editor.entries) == "kite owl wren tit hen jay rook swan"
    assert not saved()


def test_a_long_clue_and_a_missing_word_are_mended(editor):
    editor.send("preview", file=f"word,clue\nowl,{'o' * 501}\n,sings\nhen,lays\njay,screams")
    editor.mend("o" * 501, "hoots")
    editor.mend(",sings", "lark,sings")
    editor.send("preview")
    assert editor.entries == {"owl": "hoots", "lark": "sings", "hen": "lays", "jay": "screams"}


def test_the_person_says_which_column_is_which_until_they_choose_another_file(editor):
    assert "columns are a guess" in editor.send("preview", file="uno\tone\nbúho\towl\nzorro\tfox")
    assert "a guess" not in editor.send("preview", word=2, has_heading="on")
    editor.send("preview")
    assert editor.entries == {"owl": "búho", "fox": "zorro"}
    editor.send("preview", word=1)
    assert editor.entries == {"búho": "owl", "zorro": "fox"}
    editor.send("preview", file="hen\nwren")
    editor.send("confirm")
    assert saved() == "hen\t\nwren\t\n"


def test_a_refusal_leaves_the_columns_to_choose(editor):
    page = editor.send("preview", file="word,bird\nb1,owl\nb2,hen")
    assert "No words were found" in page and 'name="confirm"' not in page
    editor.send("preview", word=2)
    editor.send("confirm")
    assert saved() == "owl\t\nhen\t\n"


def test_a_bad_name_does_not_lose_the_file(editor):
    assert "Nothing is saved yet" in editor.send("preview", file="owl", name="\u200b")
    editor.send("confirm", name="Birds")
    assert saved() == "owl\t\n"


def test_a_long_list_has_a_short_preview_and_can_still_be_mended(editor, host):
    words = ["".join(each) for each in itertools.product(string.ascii_lowercase, repeat=3)]
    page = editor.send("preview", file="".join(f"{w} - the clue\n" for w in ["0wl-x", *words]))
    assert page.count("<tr>") == 101
    assert editor.values["text"] == ""
    editor.mend("0wl-x", "owlet")
    editor.send("preview")
    editor.send("confirm")
    assert saved() == "".join(f"{word}\tthe clue\n" for word in ["owlet", *words])
    again = Editor(host, f"/lists/{WordList.objects.get().key}/edit")
    assert again.values["text"].startswith("word,clue\r\nowlet,the clue\r\n")
    assert "damaged" in again.send("preview", text="", packed="AAAA")


def test_the_preview_names_what_a_game_leaves_out(editor):
    assert "Words that a game leaves out" in editor.send("preview", text="owl\nкот")


def test_staff_who_may_only_view_topics_cannot_change_them(db):
    topic, viewer = make_list(None, "owl"), UserFactory(is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_topic"))
    client, url = client_of(viewer), f"/admin/dictionary/topic/{topic.pk}/change/"
    assert client.get(url).url == topic.get_absolute_url()
    for each in (url, ADMIN):
        assert client.post(each, {"name": "Mine", "text": "cat"}).status_code == 403
