"""The word page, appeals and rulings, each of which belongs to a language."""

from accounts.guests import merge_guest
from accounts.leaving import export
from dictionary import appeals, verdicts
from dictionary.models import ApiCall, Ruling
from tests.support.factories import GuestFactory, client_of, make_moderator


def word(text, language):
    return client_of(None).get(f"/api/v1/words/{text}", {"language": language}).json()


def test_another_languages_word_goes_to_its_lists_and_its_wiktionary(api):
    api.knows("yeet", "To throw.")
    told = word("Canción", "es")
    assert (told["word"], told["valid"], told["definitions"]) == ("cancion", True, [])
    assert told["wiktionary_url"] == "https://es.wiktionary.org/w/index.php?search=canci%C3%B3n"
    assert not word("yeet", "es")["valid"] and not ApiCall.objects.exists()
    assert word("yeet", "xx")["error"]["code"] == "no_such_language"

    page = client_of(None).get("/words", {"q": "Größe", "language": "de"}, follow=True).text
    assert "GRÖSSE" in page and "No definition is to hand." in page
    assert "de.wiktionary.org/w/index.php?search=gr%C3%B6%C3%9Fe" in page
    spanish_reader = client_of(None, HTTP_ACCEPT_LANGUAGE="es")
    assert '<option value="es" selected>' in spanish_reader.get("/words").text


def test_an_appeal_is_heard_in_its_own_language(host):
    for fields in ({"language": "es"}, {}):
        client_of(host).post("/words/pan/appeal", {"should_count": "false", **fields})
    spanish = host.appeals.get(language="es")
    order = {"action": "deny", "_selected_action": spanish.pk}
    client_of(make_moderator()).post("/admin/dictionary/appeal/", order)

    assert [word("pan", code)["valid"] for code in ("en", "es", "fr")] == [True, False, True]
    assert (verdicts.denied_words(), verdicts.denied_words("es")) == (set(), {"pan"})
    statuses = {each["language"]: each["status"] for each in export(host)["appeals"]}
    assert statuses == {"en": "open", "es": "denied"}
    assert "PAN (es) does not count" in str(host.notices.get())


def test_the_admin_folds_a_ruling_as_its_language_does(db):
    client = client_of(make_moderator())
    for fields in ({"language": "es"}, {"language": "fr"}, {"language": "es"}, {}):
        client.post("/admin/dictionary/ruling/add/", {"word": "Cañón", **fields})
    ruled = sorted(Ruling.objects.values_list("language", "word"))
    assert ruled == [("en", "canon"), ("es", "cañon"), ("fr", "canon")]


def test_a_guests_appeal_in_another_language_is_no_repeat(host):
    guest = GuestFactory()
    appeals.appeal(host, "pan", False, "")
    for language in ("en", "es"):
        appeals.appeal(guest, "pan", False, "", language)
    merge_guest(guest, host)
    assert sorted(host.appeals.values_list("language", flat=True)) == ["en", "es"]
