import re
from pathlib import Path

import pytest

from games.views.slots import Filling
from lobbies import hosting
from tests.support.factories import client_of, make_lobby

ROOT = Path(__file__).parents[2]
# From the top down, as pyproject.toml orders their imports.
APPS = ["moderation", "friends", "lobbies", "games", "dictionary", "accounts"]


def fill(request, game, is_replay):
    """Stands for a second app. Its template shows `url`."""
    return Filling({"side": "site/share_box.html"}, {"url": "https://second.example/"})


@pytest.mark.parametrize("page", ["", "/replay"])
def test_several_apps_fill_the_slots_and_a_lobby_only_for_members(
    settings, host, member, outsider, page
):
    settings.PWUCA_TABLE_SLOTS = [*settings.PWUCA_TABLE_SLOTS, f"{__name__}.fill"]
    lobby = make_lobby(host, member)
    game = hosting.start(lobby, host)

    def seen_by(user):
        return client_of(user).get(game.get_absolute_url() + page, {"key": game.watch_key}).text

    inside, outside = seen_by(member), seen_by(outsider)
    assert lobby.code in inside
    assert lobby.code not in outside
    for text in (inside, outside):
        assert text.count('value="https://second.example/"') == 1
        assert text.count("data-moves") == 1


@pytest.mark.parametrize("app", APPS[1:])
def test_no_template_or_script_names_those_of_a_higher_app(app):
    higher = APPS[: APPS.index(app)]
    tags = [path.stem for name in higher for path in (ROOT / name).glob("templatetags/[a-z]*.py")]
    names = re.compile("|".join([rf"\b({'|'.join(higher)})/[\w/-]+\.(html|js|css)\b", *tags]))
    files = [*(ROOT / "templates" / app).rglob("*.html"), *(ROOT / app).glob("static/**/*.js")]
    assert files
    naming = {path.name for path in files if names.search(path.read_text())}
    # A word list's page offers the games that can be played with it, and says what they leave out.
    assert naming == ({"list.html", "undealt.html"} if app == "dictionary" else set())
