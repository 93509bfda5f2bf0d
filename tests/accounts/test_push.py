"""Deliveries, to a push service on loopback."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import leaving
from accounts.guests import merge_guest
from accounts.inbox import deliveries, items, pages, subscriptions
from accounts.models import Delivery, Notice, PushSubscription
from tests.support.clients import Client, start_game
from tests.support.factories import GuestFactory, UserFactory, client_of
from tests.support.processes import wait_until
from tests.support.push_service import PushService


@pytest.fixture
def service():
    running = PushService()
    yield running
    running.close()


@pytest.fixture
def reader(service, transactional_db, settings):
    """A guest who reads French, and whose `browser` has subscribed."""
    settings.PWUCA_PUSH_HOSTS = [service.host]
    user = GuestFactory()
    user.browser = client_of(user, headers={"Accept-Language": "fr"})
    user.subscription = service.subscribe(user.browser.get("/api/v1/push/key").json()["key"])
    assert post(user.browser, "/push/subscriptions", user.subscription).status_code == 200
    return user


def post(client, path, body=None):
    return client.post(f"/api/v1{path}", body or {}, content_type="application/json")


def tell(user, kind="turn", **more):
    user.refresh_from_db()
    items.post(user, kind, "Your turn in %(game)s", {"game": "PWUCA"}, link="/g/1", key="a", **more)


def send():
    """Send whatever waits, however far off it is due."""
    Delivery.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    deliveries.send_due()
    deliveries.SENDERS.settle()


def test_only_the_last_wanted_item_is_pushed_and_only_to_someone_who_is_away(reader, service):
    tell(reader)
    items.withdraw("a")
    send()
    pages.stamp({reader.pk: True})
    tell(reader)
    send()
    pages.look_away(reader.pk)
    assert not post(reader.browser, "/inbox/choices", {"kinds": {"result": False}}).json()["email"]
    tell(reader, "result")
    send()
    assert service.paths == []

    tell(reader)
    tell(reader, sender=UserFactory(username="owl"))
    send()
    [push] = service.received
    assert push.message == {
        "title": reader.browser.get("/api/v1/inbox").json()["items"][0]["text"],
        "body": "owl",
        "link": "/g/1",
        "tag": "a",
        "kind": "turn",
        "language": "fr",
    }
    assert "Your turn" not in push.message["title"] and len(push.headers["Topic"]) == 32
    assert not Delivery.objects.exists()


@pytest.mark.parametrize(
    ("answers", "tries", "received", "subscribed"),
    [([503, 429], 3, 1, True), ([500] * 9, 7, 0, True), ([410], 1, 0, False), ([307], 1, 0, True)],
)
def test_what_each_answer_leads_to(reader, service, answers, tries, received, subscribed):
    service.answers += answers
    tell(reader)
    while Delivery.objects.exists():
        send()
        assert not Delivery.objects.filter(due_at__lte=timezone.now()).exists()
    assert (len(service.paths), len(service.received)) == (tries, received)
    assert PushSubscription.objects.exists() == subscribed


@pytest.mark.parametrize("ending", ["sign out", "new password", "another person", "turned off"])
def test_a_browser_hears_no_more_once_it_is_not_theirs(reader, service, ending):
    tell(reader)
    if ending == "sign out":
        reader.browser.post("/me/sign-out")
    elif ending == "new password":
        reader.set_password("changed elsewhere")
        reader.save()
    elif ending == "another person":
        post(client_of(UserFactory()), "/push/subscriptions", reader.subscription)
    else:
        post(reader.browser, "/push/unsubscribe", reader.subscription)
    send()
    assert service.paths == [] and not reader.push_subscriptions.exists()


def test_only_known_services_and_sound_keys_are_taken(reader, settings):
    settings.PWUCA_PUSH_HOSTS += ["push.example:8443"]
    # These are only judged as text. Nothing is sent to any of them.
    for endpoint, is_known in {
        "https://fcm.googleapis.com/fcm/send/a:b": True,
        "https://updates.push.services.mozilla.com/wpush/v2/a": True,
        "https://web.push.apple.com/a": True,
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b": True,
        "https://push.example:8443/a": True,
        "http://push.example:8443/a": False,
        "http://fcm.googleapis.com/a": False,
        "https://fcm.googleapis.com:8443/a": False,
        "https://fcm.googleapis.com.example/a": False,
        "https://fcm.googleapis.com@push.example/a": False,
        "https://push.example\\.push.apple.com/a": False,
        "https://web.push.apple.com/a\n": False,
    }.items():
        assert subscriptions.is_push_service(endpoint) == is_known, endpoint
    keys = reader.subscription["keys"]
    for change, code in [
        ({"endpoint": "https://push.example/a"}, "unknown_push_service"),
        ({"keys": keys | {"p256dh": "A" * 87}}, "bad_push_keys"),
        ({"keys": keys | {"auth": "é"}}, "bad_push_keys"),
    ]:
        answer = post(reader.browser, "/push/subscriptions", reader.subscription | change)
        assert answer.json()["error"]["code"] == code


def test_the_inbox_follows_a_guest_is_downloaded_and_is_erased(reader, service):
    user, friend = UserFactory(username="owl"), UserFactory()
    tell(reader)
    items.post(friend, "challenge", "%(name)s waits", sender=reader)
    post(reader.browser, "/inbox/choices", {"kinds": {"friend": False}})
    reader.refresh_from_db()
    merge_guest(reader, user)
    data = leaving.export(user)
    assert [item["text"] for item in data["inbox"]] == [str(user.notices.get())]
    assert data["muted_kinds"] == ["friend"]
    assert [each["service"] for each in data["push_subscriptions"]] == [service.host]
    assert str(friend.notices.get()) == "owl waits"
    leaving.delete_account(user)
    assert not any(model.objects.exists() for model in (Notice, PushSubscription, Delivery))


def test_a_slow_service_holds_up_no_move_and_a_crash_loses_no_push(own_server, service):
    server = own_server(PWUCA_PUSH_HOSTS=service.host)
    clients = [Client(server), Client(server)]
    game = start_game(clients, turn_seconds=86400)
    first, second = (clients[seat] for seat in clients[0].get(f"/games/{game}")["view"]["order"])
    second.post("/push/subscriptions", service.subscribe(second.get("/push/key")["key"]))
    service.released.clear()
    second.post("/push/test")
    wait_until(lambda: service.paths)
    first.act(game, "letter", letter="x")
    wait_until(lambda: second.get("/inbox")["waiting"])
    server.kill()
    service.released.set()
    server.start()
    wait_until(lambda: f"/g/{game}" in [push.message["link"] for push in service.received])
