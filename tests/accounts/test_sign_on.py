import io
from contextlib import closing
from copy import deepcopy
from datetime import timedelta

import pytest
import requests
from allauth.account.models import EmailAddress
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import get_user
from django.core.management import call_command
from django.utils import timezone

from accounts import leaving
from accounts.models import BarredSignOn, User
from accounts.sockets.identity import identify
from accounts.tokens import create_token
from events import classes
from pwuca_core.refusals import Refusal
from tests.support.factories import GuestFactory, client_of, make_game
from tests.support.processes import free_port
from tests.support.provider import Provider
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db


def use(settings, url):
    providers = deepcopy(settings.SOCIALACCOUNT_PROVIDERS)
    app = {"provider_id": "sso", "client_id": "games", "secret": "hunter2"}
    providers["openid_connect"]["APPS"] = [app | {"settings": {"server_url": url}}]
    settings.SOCIALACCOUNT_PROVIDERS, settings.PWUCA_OIDC_URL = providers, url
    settings.PWUCA_OIDC_NAME, settings.PWUCA_OIDC_SECRET = "Club ID", "hunter2"


@pytest.fixture(scope="module")
def running():
    with closing(Provider()) as provider:
        yield provider


@pytest.fixture
def provider(running, settings):
    use(settings, running.url)
    running.knows("1", preferred_username="owl", email="owl@club.example", email_verified=True)
    return running


def answer_to(client, sub="1", start="/accounts/oidc/sign-in/", **form):
    """Where the provider sends the browser back to."""
    there = client.post(start, {"next": "/history"}).context["url"]
    sent = requests.post(there, {"sub": sub} | form, allow_redirects=False, timeout=30)
    return sent.headers["Location"]


def sign_on(client, *args, **kwargs):
    return client.get(answer_to(client, *args, **kwargs))


def printed(*command):
    call_command(*command, stdout=(out := io.StringIO()))
    return out.getvalue().strip()


def test_a_guest_signs_on_keeps_their_games_and_can_take_their_data_and_go(provider, host):
    game = make_game([guest := GuestFactory(), host])
    client = client_of(guest)
    back = answer_to(client)
    assert client.get(back).url == "/history"
    owl = get_user(client)
    assert (owl.name, owl.email, owl.has_usable_password()) == ("owl", "owl@club.example", False)
    assert game.seats.filter(user=owl).exists()
    assert client.get(back).url == "/me"
    assert client.post("/accounts/oidc/unlink/").status_code == 409
    sign_on(other := client_of(None))
    assert get_user(other) == owl
    [link] = leaving.export(owl)["single_sign_on"]
    assert (link["id"], link["label"]) == (f"{provider.url} 1", "owl")
    client.post("/me/delete", {"is_sure": "on"})
    assert not (SocialAccount.objects.exists() or BarredSignOn.objects.exists())
    assert get_user(other).is_anonymous


@pytest.mark.parametrize(
    "claims",
    [
        {"preferred_username": "other", "email": "host@club.example", "email_verified": True},
        {"preferred_username": "HOST", "email": "new@club.example", "email_verified": False},
    ],
)
def test_neither_an_address_nor_a_name_opens_an_account(provider, host, client, claims):
    EmailAddress.objects.create(user=host, email="host@club.example", verified=True)
    provider.knows("2", **claims)
    form = sign_on(client, "2").url
    assert get_user(client).is_anonymous
    assert "is taken" in client.post(form, {"username": "host"}).text
    assert client.post(form, {"username": "hare"}).url == "/history"
    hare = get_user(client)
    assert (hare.name, hare.email, hare.emailaddress_set.count()) == ("hare", "", 0)


def test_linking_needs_the_password_and_a_sign_in_that_is_free(provider, host, member):
    for user, told in [(host, "Linked to Club ID as owl"), (member, "belongs to another account")]:
        user.set_password(PASSWORD)
        user.save()
        client = client_of(user)
        asked = sign_on(client, start="/accounts/oidc/link/").url
        assert not user.socialaccount_set.exists()
        client.post(asked, {"password": PASSWORD})
        assert told in client.get("/me").text
    sign_on(client := client_of(None))
    assert get_user(client) == host
    client.post("/accounts/oidc/unlink/")
    assert not SocialAccount.objects.exists()


def test_a_second_factor_is_set_up_after_a_fresh_sign_on_and_then_asked_for(provider, client):
    sign_on(client)
    owl, client = get_user(client), client_of(get_user(client))
    for path in ("/accounts/2fa/totp/activate/", "/accounts/password/set/"):
        asked = client.get(path).url
        assert asked.startswith("/accounts/oidc/confirm/")
    assert sign_on(client, "someone-else", asked).status_code == 403
    sign_on(client, "1", asked)
    assert client.get("/accounts/2fa/totp/activate/").status_code == 200

    TOTP.activate(owl, "A" * 32)
    code = RecoveryCodes.activate(owl).get_unused_codes()[0]
    asked = sign_on(client := client_of(None)).url
    assert get_user(client).is_anonymous
    assert client.post(asked, {"code": code}).url == "/history" and get_user(client) == owl


def test_a_ban_outlasts_deleting_the_account(provider, client):
    sign_on(client)
    User.objects.update(is_banned=True)
    sign_on(client := client_of(None))
    assert client.get("/").status_code == client.post("/accounts/oidc/unlink/").status_code == 403
    client.post("/me/delete", {"is_sure": "on"})
    assert sign_on(client).status_code == 403 and not User.objects.exists()
    BarredSignOn.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert sign_on(client).url == "/history"


def test_another_providers_user_is_another_person_until_the_operator_says_so(provider, settings):
    sign_on(client_of(None))
    with closing(Provider()) as moved:
        use(settings, moved.url)
        assert sign_on(client_of(None)).url == "/accounts/oidc/name/"
        assert printed("moveissuer", provider.url, moved.url) == "Links moved: 1"
        sign_on(client := client_of(None))
    assert get_user(client).name == "owl"


def test_saying_no_and_a_provider_that_is_away_are_explained(provider, client, settings, caplog):
    assert sign_on(client, action="deny").url.startswith("/accounts/login/")
    back = answer_to(client)
    use(settings, f"http://127.0.0.1:{free_port()}")
    for response in (client.get(back), client.post("/accounts/oidc/sign-in/")):
        assert response.status_code == 502 and "Club ID did not work" in response.text
    assert "Connection refused" in caplog.text


def test_with_no_passwords_and_no_sign_up_an_admins_link_lets_one_in(provider, host, settings):
    settings.PWUCA_PASSWORDS = settings.PWUCA_SIGNUP = False
    host.set_password(PASSWORD)
    host.save()
    client, typed = client_of(None), {"login": "host", "password": PASSWORD}
    assert 'type="password"' not in client.get("/accounts/signup/", follow=True).text
    for path in ("login/", "signup/", "password/reset/", "password/set/"):
        assert client.post(f"/accounts/{path}", typed).status_code == 403
    sign_on(client)
    assert get_user(client).is_anonymous and User.objects.count() == 1
    link = printed("resetlink", "host")
    sign_on(client, start=link)
    assert get_user(client) == host
    assert client_of(None).post(link).status_code == 404


def test_a_site_for_members_lets_in_accounts_tokens_and_pupils(provider, host, settings):
    settings.PWUCA_MEMBERS_ONLY, settings.PWUCA_GUESTS = True, False
    settings.PWUCA_PASSWORDS = False
    for client in (client_of(None), client_of(GuestFactory())):
        assert client.get("/players/host").url == "/accounts/login/?next=/players/host"
        for token in ("", "Bearer wrong"):
            assert client.get("/api/v1/games/kinds", HTTP_AUTHORIZATION=token).status_code == 401
    bearer = f"Bearer {create_token(host, 'a')}"
    assert client.get("/api/v1/games/kinds", HTTP_AUTHORIZATION=bearer).status_code == 200
    with pytest.raises(Refusal, match="members"):
        identify({})

    pupil = classes.create(host, "4b", "Ana").pupils.get()
    assert "/card" in client.get("/accounts/login/").text
    client.post(f"/card/{pupil.card.code}")
    assert get_user(client) == pupil and client.get("/").status_code == 200
    cookie = f"sessionid={client.session.session_key}"
    headers = {"cookie": cookie, "host": "localhost", "origin": "http://localhost"}
    assert identify(headers).user == pupil
    game = make_game([pupil, host])
    sign_on(client)
    assert get_user(client).name == "owl"
    assert game.seats.filter(user=pupil, user__is_active=True, user__is_guest=True).exists()
