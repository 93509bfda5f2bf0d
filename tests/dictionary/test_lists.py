import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from dictionary import lists
from dictionary.models import ListVersion, WordList
from tests.support.factories import UserFactory, client_of, make_list


def upload(data):
    return SimpleUploadedFile("words.csv", data)


def words_of(word_list):
    word_list.refresh_from_db()
    return lists.clues_of(word_list.version_id)


def test_an_upload_is_previewed_and_then_saved(host):
    client = client_of(host)
    page = client.post(
        "/lists/new",
        {"name": "Birds", "file": upload(b"word;clue\nOwl;Hoots\nR2;Beeps"), "save": ""},
    )
    assert "has digits or symbols" in page.text
    assert not WordList.objects.exists()
    client.post(
        "/lists/new", {"name": "Birds", "text": page.context["form"]["text"].value(), "confirm": ""}
    )
    assert words_of(host.word_lists.get()) == {"owl": "Hoots"}


def test_a_bad_file_changes_nothing_and_keeps_what_was_typed(host):
    word_list = make_list(host, "owl")
    form = {"name": "New name", "text": "typed", "file": upload(b"\0\1\2\3\4"), "confirm": ""}
    page = client_of(host).post(f"/lists/{word_list.key}/edit", form).text
    assert all(text in page for text in ("binary file", "New name", "typed"))
    assert (words_of(word_list), word_list.name) == ({"owl": ""}, "A list")


def test_editing_or_deleting_a_list_keeps_only_the_versions_that_were_dealt(host):
    word_list, client = make_list(host, "owl"), client_of(host)
    dealt = lists.deal(word_list)
    for text in ("cat", "fox"):
        client.post(f"/lists/{word_list.key}/edit", {"name": "A list", "text": text, "save": ""})
    assert words_of(word_list) == {"fox": ""}
    client.post(f"/lists/{word_list.key}/delete")
    assert [version.pk for version in ListVersion.objects.all()] == [dealt]
    assert lists.clues_of(dealt) == {"owl": ""}


def test_admins_import_topics_in_the_admin_or_by_command(member, tmp_path):
    admin = client_of(UserFactory(is_staff=True, is_superuser=True))
    admin.post(
        "/admin/dictionary/topic/add/", {"name": "Birds", "file": upload(b"word,clue\nowl,Hoots")}
    )
    topic = WordList.objects.topics().get()
    assert words_of(topic) == {"owl": "Hoots"}
    assert "owl,Hoots" in admin.get(f"/admin/dictionary/topic/{topic.pk}/change/").text
    (path := tmp_path / "birds.txt").write_text("wren")
    call_command("import_topic", "birds", path, stdout=io.StringIO())
    assert words_of(topic) == {"wren": ""}
    assert lists.choices(member) == [(topic.key, "Birds (1)")]
