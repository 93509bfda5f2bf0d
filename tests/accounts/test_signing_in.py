"""Nobody is locked out of their account."""

import io

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from django.core.management import CommandError, call_command

from accounts import leaving
from accounts.models import FormerName
from accounts.notices import notify
from moderation import actions
from moderation.models import AuditEntry
from pwuca_core.refusals import Refusal
from tests.support.factories import GuestFactory, UserFactory, client_of, make_moderator
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db


def sign_in(name, password=PASSWORD, **headers):
    data = {"login": name, "password": password}
    return client_of(None, headers=headers).post("/accounts/login/", data, follow=True)


def rename(user, name):
    actions.perform(make_moderator(), "rename", user, actions.Order("Rude", name=name))


def test_a_name_is_found_however_sign_up_would_read_it():
    user = UserFactory(username="Ölfass")
    assert sign_in("ölfass").context["user"] == user
    assert client_of(None).get("/players/öLFASS").context["player"] == user
    call_command("createtoken", "ölfass", stdout=io.StringIO())
    assert user.tokens.count() == 1
    found = client_of(make_moderator()).get("/admin/accounts/user/", {"q": "ölf"})
    assert list(found.context["cl"].result_list) == [user]


def test_the_old_name_signs_in_even_once_taken_and_goes_with_the_account():
    user = UserFactory(username="Badger")
    rename(user, "Owl")
    assert "A moderator has changed your name to Owl: Rude" in sign_in("badger").text
    assert client_of(None).get("/players/Badger").status_code == 404

    newcomer = UserFactory(username="Badger", password="another-password")
    assert sign_in("Badger").context["user"] == user
    assert sign_in("Badger", "another-password").context["user"] == newcomer
    assert not sign_in("Owl", "another-password").context["user"].is_authenticated

    assert leaving.export(user)["former_names"] == ["Badger"]
    leaving.delete_account(user)
    assert not FormerName.objects.exists()


def test_failures_count_against_the_account_under_any_of_its_names(settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "3/5m/key"}
    rename(UserFactory(username="Badger"), "Ölfass")
    UserFactory(username="Other")
    for port, name in enumerate(["ölfass", "0lfass", "badger"], 1):
        assert "Too many failed" not in sign_in(name, "wrong", host=f"localhost:{port}").text
    assert "Too many failed" in sign_in("Ölfass").text
    assert sign_in("Other").context["user"].is_authenticated


def test_only_a_superuser_removes_a_second_factor_and_it_is_logged():
    user, moderator, admin = UserFactory(), make_moderator(), make_moderator(is_superuser=True)
    factor = TOTP.activate(user, "A" * 32).instance
    page = f"/admin/accounts/user/{user.pk}/"
    assert not sign_in(user.username).context["user"].is_authenticated
    assert "Remove the second factor" not in client_of(moderator).get(page + "change/").text
    with pytest.raises(Refusal, match="Only a superuser"):
        actions.perform(moderator, "remove second factor", user, actions.Order("Lost"))

    client = client_of(admin)
    assert "A" * 32 not in client.get(f"/admin/mfa/authenticator/{factor.pk}/change/").text
    assert client.post(f"/admin/mfa/authenticator/{factor.pk}/delete/").status_code == 403
    client.post(page + "act/", {"do": "remove second factor", "reason": "Lost"})
    assert "turned off your two-factor authentication: Lost" in sign_in(user.username).text

    TOTP.activate(admin, "B" * 32)
    call_command("removesecondfactor", admin.username.upper(), stdout=io.StringIO())
    assert not Authenticator.objects.exists()
    assert list(AuditEntry.objects.order_by("pk").values_list("moderator", "action", "target")) == [
        (admin.name, "remove second factor", user.name),
        ("(command line)", "remove second factor", admin.name),
    ]
    with pytest.raises(CommandError, match="has no second factor"):
        call_command("removesecondfactor", admin.username)


def test_a_banned_guest_can_dismiss_a_notice_and_leave_the_browser_to_others():
    guest = GuestFactory(is_banned=True)
    notify(guest, "Careful")
    client = client_of(guest)
    assert 'action="/me/sign-out"' in client.get("/").text
    client.post(f"/me/notices/{guest.notices.get().pk}/dismiss")
    assert not guest.notices.exists()
    assert client.post("/me/sign-out", follow=True).status_code == 200
