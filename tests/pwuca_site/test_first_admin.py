import time
from unittest import mock

from django.contrib.auth import get_user

from accounts.models import User
from pwuca_site import first_admin
from tests.support.factories import client_of


def test_the_link_makes_one_admin_and_stays_dead_when_they_leave(host, member):
    link = first_admin.new_path()
    with mock.patch("time.time", return_value=time.time() + 25 * 3600):
        assert client_of(None).get(link).status_code == 404
    assert "Your account, host" in client_of(host).get(link).text
    assert client_of(host).post(link).url == "/admin/"
    assert first_admin.new_path() is None
    User.objects.get(is_superuser=True, username="host").delete()
    assert client_of(member).post(link).status_code == 404
    assert client_of(member).get(first_admin.new_path()).status_code == 200


def test_a_weak_password_spends_nothing_and_with_none_the_provider_is_next(db, client, settings):
    link = first_admin.new_path()
    assert "too short" in client.post(link, {"username": "boss", "password": "a"}).text
    settings.PWUCA_PASSWORDS = False
    page = client.post(link, {"username": "boss"}, follow=True)
    assert "this account is yours" in page.text and get_user(client).is_anonymous
    assert not User.objects.get(is_superuser=True).has_usable_password()
