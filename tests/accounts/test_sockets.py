"""A socket lasts only as long as what opened it."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.accounts.test_email import Browser
from tests.support.clients import Client, start_game
from tests.support.server import PASSWORD


def assert_closed(socket):
    # Sooner than the sweep, which would close it anyway.
    assert socket.next("closed", seconds=10)["error"]["code"] == "signed_out"
    with pytest.raises(ConnectionClosed):
        socket.next("never")


def assert_open(socket):
    socket.send({"type": "ping"})
    assert socket.next("pong", "closed")["type"] == "pong"


@pytest.fixture
def sockets(server):
    client = Client(server)
    path = f"/ws/games/{start_game([client, Client(server)], public=True)}"
    with client.cookie_socket(path) as by_cookie, client.socket(path) as by_token:
        by_cookie.next("snapshot")
        by_token.next("snapshot")
        yield client, by_cookie, by_token


def test_signing_out_closes_that_sessions_sockets(sockets):
    client, by_cookie, by_token = sockets
    client.submit("/me/sign-out")
    assert_closed(by_cookie)
    assert_open(by_token)


def test_a_password_change_closes_the_other_devices_sockets(sockets, server):
    client, by_cookie, _ = sockets
    client.session = server.run(f"""
        from tests.support.factories import User, client_of
        result = client_of(User.objects.get(pk={client.id})).session.session_key
    """)
    new = "another-long-one"
    client.submit("/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    assert_closed(by_cookie)


def test_revoking_a_token_closes_its_sockets(sockets, server):
    client, by_cookie, by_token = sockets
    token = server.run(
        f"from accounts.models import Token\nresult = Token.objects.get(user={client.id}).pk"
    )
    client.submit(f"/me/tokens/{token}/revoke")
    assert_closed(by_token)
    assert_open(by_cookie)


def test_a_password_reset_revokes_tokens_and_closes_their_sockets(sockets, server):
    client, by_cookie, by_token = sockets
    link = server.run(f"""
        from allauth.account.forms import default_token_generator
        from allauth.account.utils import user_pk_to_url_str
        from accounts.models import User
        user = User.objects.get(pk={client.id})
        result = f"{{user_pk_to_url_str(user)}}-{{default_token_generator.make_token(user)}}"
    """)
    new = "another-long-one"
    url = f"{server.url}/accounts/password/reset/key/{link}/"
    Browser().submit(url, password1=new, password2=new)
    assert_closed(by_token)
    assert_closed(by_cookie)
    assert Browser().get(f"{server.url}/api/v1/games", headers=client.headers).status_code == 401
