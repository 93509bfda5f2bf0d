import pytest
from django.core.exceptions import ValidationError

from accounts import names
from tests.support.factories import UserFactory


@pytest.mark.parametrize(
    "name",
    ["ALICE", "Alíce", "A1ice", "AIice", "Аlice", "al\u200bice", "ａlice", "alice\u3164", "АLІСЕ"],
)
@pytest.mark.parametrize("clean", [names.clean_username, names.clean_guest_name])
def test_no_name_imitates_an_account(db, clean, name):
    UserFactory(username="alice")
    with pytest.raises(ValidationError, match="just like it"):
        clean(name)


@pytest.mark.parametrize(
    "name",
    [
        "Scunthorpe",
        "Penistone",
        "Essex",
        "assassin",
        "Dick",
        "Hancock",
        "therapist",
        "sniggers",
        "Zoë",
        "李雷",
        "bass_player",
    ],
)
def test_innocent_names_are_welcome(db, name):
    assert names.clean_username(name) == name


@pytest.mark.parametrize(
    "name", ["shit", "BigShit", "sh1t", "ѕhit", "x_cunt_x", "f.u.c.k", "xxfuckxx", "shit99"]
)
def test_offensive_names_are_refused(db, name):
    with pytest.raises(ValidationError, match="could offend"):
        names.clean_username(name)


@pytest.mark.parametrize(
    "name", ["", "\u200b", "x" * 25, "a b", "a/b", "..", "guest+1", "Moderator"]
)
def test_other_unusable_usernames_are_refused(db, name):
    with pytest.raises(ValidationError):
        names.clean_username(name)
