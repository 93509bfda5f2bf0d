import polib

from scripts import messages
from tests.support.processes import require_program


def test_a_new_language_gets_every_plural_form_that_it_has(browser, tmp_path, monkeypatch):
    require_program("xgettext")
    source = tmp_path / "app"
    source.mkdir()
    (source / "page.py").write_text('gettext("Word")\n')
    (source / "page.js").write_text('ngettext("%(count)s word", "%(count)s words", count);\n')
    (tmp_path / "pwuca_site/static/site/messages").mkdir(parents=True)
    module = (messages.ROOT / "pwuca_site/static/site/i18n.js").read_text()
    for name, value in {
        "ROOT": tmp_path,
        "LOCALE": tmp_path / "locale",
        "SOURCES": ["app"],
    }.items():
        monkeypatch.setattr(messages, name, value)
    messages.main("pl")
    catalogue = polib.pofile(tmp_path / "locale/pl/LC_MESSAGES/djangojs.po")
    [entry] = catalogue
    assert len(entry.msgstr_plural) == 4
    entry.msgstr_plural = dict(enumerate(["słowo", "słowa", "słów", "słowa"]))

    with browser.new_page() as page:
        page.set_content('<html lang="pl">')
        page.add_script_tag(content=messages.compiled("pl", "djangojs", catalogue)[1].decode())
        page.add_script_tag(content=module + "globalThis.ngettext = ngettext;", type="module")
        page.wait_for_function("'ngettext' in globalThis")
        say = '([one, many]) => [1, 2, 5, 12, 22].map((n) => ngettext(one, many, n)).join(" ")'
        assert (
            page.evaluate(say, [entry.msgid, entry.msgid_plural]) == "słowo słowa słów słów słowa"
        )
        assert page.evaluate(say, ["new", "news"]) == "new news news news news"
