import io
import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command

from accounts.models import Token, User
from games.archive import replays
from games.rules.contract import Viewer
from games.tables.table import Table
from lobbies import chat, hosting
from tests.support.factories import UserFactory, act, client_of, make_game, make_list, make_lobby
from tests.support.server import PASSWORD


def sign_in(name, password=PASSWORD, **more):
    client = client_of(None)
    client.post("/accounts/login/", {"login": name, "password": password, **more})
    return client


def with_token(secret):
    return client_of(None).get("/api/v1/games", headers={"Authorization": f"Bearer {secret}"})


def test_sign_up_change_password_and_sign_out(db):
    client = client_of(None)
    answer = client.post(
        "/accounts/signup/", {"username": "Owl", "password1": PASSWORD, "next": "/l/X"}
    )
    assert answer.url == "/l/X"
    new = {"password1": "another-long-one", "password2": "another-long-one"}
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    client.post("/me/sign-out")
    assert get_user(client).is_anonymous and get_user(sign_in("owl")).is_anonymous
    assert get_user(sign_in("owl", "another-long-one")).name == "Owl"


def test_the_site_hashes_passwords_with_argon2(server):
    code = "from django.contrib.auth.hashers import make_password\nresult = make_password('x')"
    assert server.run(code).startswith("argon2$argon2id$")


def test_an_operator_can_close_sign_up_and_name_the_site(db, settings):
    settings.PWUCA_SIGNUP, settings.PWUCA_SITE_NAME, settings.PWUCA_CONTACT = (
        False,
        "Dusk Club",
        "a@b.example",
    )
    page = (
        client_of(None).post("/accounts/signup/", {"username": "Owl", "password1": PASSWORD}).text
    )
    assert not User.objects.exists()
    assert all(text in page for text in ("Sign Up Closed", "Dusk Club", "mailto:a@b.example"))


def test_the_admin_login_asks_for_the_second_factor_or_a_recovery_code(db):
    UserFactory(username="root", is_staff=True, is_superuser=True)
    client = sign_in("root")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    code = format_hotp_value(hotp_value(secret, int(time.time()) // 30))
    client.post("/accounts/2fa/totp/activate/", {"code": code})
    [recovery, *_] = Authenticator.objects.get(type="recovery_codes").wrap().get_unused_codes()

    direct = client_of(None).post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert direct.url.startswith("/accounts/login/")
    client = sign_in("root", next="/admin/")
    client.post("/accounts/2fa/authenticate/", {"code": "not-it"})
    assert client.get("/admin/").status_code == 302
    assert client.post("/accounts/2fa/authenticate/", {"code": recovery}).url == "/admin/"
    assert client.get("/admin/").status_code == 200


def test_other_devices_are_listed_and_can_be_signed_out(host):
    phone, laptop = sign_in("host"), sign_in("host")
    assert laptop.get("/accounts/sessions/").context["session_count"] == 2
    laptop.post("/accounts/sessions/")
    assert [client.get("/api/v1/games").status_code for client in (phone, laptop)] == [401, 200]


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(host, member):
    client = client_of(host)
    secret = client.post("/me/tokens", {"label": "my bot"}).context["secret"]
    assert secret not in client.get("/me/tokens").text + str(list(Token.objects.values()))
    client.post("/me/tokens", {"label": "my bot"})
    revoke = f"/me/tokens/{Token.objects.get().pk}/revoke"
    client_of(member).post(revoke)
    assert with_token(secret).status_code == 200
    client.post(revoke)
    assert with_token(secret).status_code == 401


def test_createtoken_prints_the_token_alone(db):
    with pytest.raises(CommandError, match="--create-user"):
        call_command("createtoken", "robot")
    call_command("createtoken", "robot", "--create-user", stdout=(printed := io.StringIO()))
    assert with_token(printed.getvalue().removesuffix("\n")).status_code == 200


def test_my_data_holds_what_is_mine_and_no_secret(host, member):
    lobby = make_lobby(host, member)
    chat.say(lobby, host, "a", "my own words")
    chat.say(lobby, member, "b", "someone else's")
    make_list(host, "lantern")
    game = hosting.start(lobby, host)
    text = client_of(host).get("/me/data.json").text
    assert all(mine in text for mine in ("my own words", "lantern", '"pwuca-game"'))
    assert not any(other in text for other in ("someone else", host.password, game.seed))


def test_deleting_an_account_leaves_other_peoples_history_whole(host, member):
    finished, lobby = (
        make_game([host, member], is_rated=True),
        make_lobby(host, member, is_rated=True),
    )
    act(finished, member, "resign")
    going = hosting.start(lobby, host)
    chat.say(lobby, host, "a", "goodbye")
    make_list(host, "lantern")
    client = client_of(host)
    assert "not your password" in client.post("/me/delete", {"password": "x", "is_sure": "on"}).text
    client.post("/me/delete", {"password": PASSWORD, "is_sure": "on"})

    assert list(User.objects.all()) == [member]
    for game, results in [(finished, ["win", "loss"]), (going, ["loss", "win"])]:
        table = Table.load(game.pk)
        assert [(s.name, s.result) for s in table.seats] == list(
            zip(["Deleted player", "member"], results, strict=True)
        )
        assert len(replays.frames(table, Viewer(None))) == 2
    lobby.refresh_from_db()
    assert (lobby.host, lobby.messages.count(), member.ratings.get().games) == (member, 0, 2)
