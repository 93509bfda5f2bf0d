"""Notices with a link."""

import pytest

from accounts.leaving import export
from accounts.notices import notify, notify_with_link
from tests.support.factories import client_of


def test_a_link_is_on_the_page_and_in_the_download(host):
    notify(host, "See %(link)s", link="<this>")
    notify_with_link(host, '/history?a=1&b="', "%(name)s waits", name="<b>")
    page = client_of(host).get("/").text
    assert '<p role="alert">See &lt;this&gt;</p>' in page
    assert '<a href="/history?a=1&amp;b=&quot;">&lt;b&gt; waits</a>' in page
    data = export(host)
    assert data["notices"] == ["See <this>", "<b> waits"]
    assert [(n["text"], n["link"]) for n in data["notice_links"]] == [
        ("<b> waits", '/history?a=1&b="')
    ]


@pytest.mark.parametrize(
    "link",
    ["https://a.invalid/", "//a.invalid", "/\\a.invalid", "/\t/a.invalid", "javascript:1", "g/1"],
)
def test_only_a_path_on_the_site_is_taken(host, link):
    with pytest.raises(ValueError, match="only to a path"):
        notify_with_link(host, link, "Look")
    assert not host.notices.exists()
