"""Mail, through a real SMTP server on loopback."""

import re

import requests

from tests.support.clients import Client, start_game
from tests.support.factories import UserFactory, client_of
from tests.support.processes import wait_until
from tests.support.server import PASSWORD

SEND_TURN_EMAILS = "from games import alerts\nalerts.send_turn_emails()"


class Browser(requests.Session):
    def submit(self, url, **data):
        page = self.get(url)
        return self.post(page.url, data | {"csrfmiddlewaretoken": self.cookies["csrftoken"]})


def link_in(mail, part):
    return re.search(rf"http://\S*{part}\S*", mail.get_content())[0]


def test_verification_reset_and_turn_emails(own_server, mailbox):
    server = own_server(EMAIL_URL=f"smtp://127.0.0.1:{mailbox.port}")
    site, browser = server.url, Browser()
    browser.submit(
        f"{site}/accounts/signup/", username="owl", password1=PASSWORD, email="owl@a.example"
    )
    mail = mailbox.received.pop()
    assert mail["Subject"] == "Confirm your address for PWUCA"
    assert mail.get_content().split()[-2:] == ["PWUCA", f"{site}/"]

    # The address is nobody's until it is confirmed.
    def sign_up(name):
        data = {"username": name, "password1": PASSWORD, "email": "owl@a.example"}
        return Browser().submit(f"{site}/accounts/signup/", **data)

    assert sign_up("wren").url == f"{site}/"
    assert "You have confirmed" in browser.submit(link_in(mail, "confirm-email")).text
    assert "already registered with this email" in sign_up("lark").text
    mailbox.received.clear()

    browser = Browser()
    browser.submit(f"{site}/accounts/password/reset/", email="owl@a.example")
    reset = link_in(mailbox.received.pop(), "reset/key")
    browser.submit(reset, password1="a-new-password", password2="a-new-password")
    assert "This link no longer works" in Browser().get(reset).text
    browser.submit(f"{site}/accounts/login/", login="owl", password="a-new-password")
    assert browser.get(f"{site}/api/v1/games").ok

    clients = [Client(server), Client(server)]
    # The server sends these emails too, whenever its timer strikes, so all is ready beforehand.
    server.run(f"""
        from allauth.account.models import EmailAddress
        from accounts.models import User
        for pk in {[client.id for client in clients]}:
            email, name = f"{{pk}}@a.example", f"<b>&{{pk}}"
            EmailAddress.objects.create(user_id=pk, email=email, verified=True, primary=True)
            User.objects.filter(pk=pk).update(wants_turn_emails=True, language="de", username=name)
    """)
    start_game(clients, turn_seconds=300)
    game = start_game(clients, turn_seconds=86400)
    first, second = (clients[seat] for seat in clients[0].get(f"/games/{game}")["view"]["order"])
    server.run(SEND_TURN_EMAILS)
    server.run(SEND_TURN_EMAILS)
    [mail] = wait_until(lambda: mailbox.received)
    assert (mail["To"], mail.get_content_type()) == (f"{first.id}@a.example", "text/plain")
    assert mail["Subject"] == "Du bist dran bei PWUCA"
    assert f"/g/{game}" in mail.get_content() and "<b>&" in mail.get_content()

    assert requests.post(
        site + re.search(r"/unsubscribe/\S+", mail.get_content())[0], timeout=30
    ).ok
    first.act(game, "letter", letter="x")
    second.act(game, "letter", letter="q")
    server.run(SEND_TURN_EMAILS)
    assert [each["To"] for each in mailbox.received].count(mail["To"]) == 1


def test_without_mail_the_pages_say_so_and_an_admin_makes_a_one_time_link(host):
    assert "Ask an admin for a one-time" in client_of(None).get("/accounts/password/reset/").text
    admin = client_of(UserFactory(is_staff=True, is_superuser=True))
    data = {"action": "make_reset_link", "_selected_action": host.pk}
    link = re.search(
        r"http://\S+/reset/key/[\w-]+/", admin.post("/admin/accounts/user/", data, follow=True).text
    )[0]
    client = client_of(None)
    client.post(
        client.get(link).url, {"password1": "a-new-password", "password2": "a-new-password"}
    )
    host.refresh_from_db()
    assert host.check_password("a-new-password")
    assert "This link no longer works" in client_of(None).get(link).text


def test_a_mail_that_fails_is_not_called_sent(host, settings, mailbox):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    # The mailbox has no TLS, so each mail fails.
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
    settings.EMAIL_USE_TLS = settings.PWUCA_SENDS_EMAIL = True
    address = {"email": "owl@a.example", "action_add": ""}
    added = client_of(host).post("/accounts/email/", address, follow=True)
    asked = client_of(None).post("/accounts/password/reset/", address, follow=True)
    for page in (added, asked):
        said = [str(message) for message in page.context["messages"]]
        assert said == ["The email could not be sent. Please try again later."]
    assert "Send the link" in asked.text and "on its way" not in asked.text
