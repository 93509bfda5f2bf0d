from django.contrib.auth import get_user

from accounts.models import User
from games.archive import history
from games.models import Game
from lobbies import chat, hosting, membership
from tests.support.factories import GuestFactory, act, client_of, make_game, make_lobby
from tests.support.server import PASSWORD

AT_ONE_KEYBOARD = {"player1": "Owl", "player2": "Hare"} | {
    "option-dictionary": "standard",
    "option-penalty_letters": 5,
    "option-min_length": 4,
}


def games_of(user):
    return {row.game for row in history.rows(history.seats_of(user))}


def test_a_guest_joins_with_just_a_name_that_nobody_there_has(host):
    lobby = make_lobby(host)
    first, second = client_of(None), client_of(None)
    assert first.post(lobby.get_absolute_url(), {"name": " Owl "}).url == lobby.get_absolute_url()
    assert get_user(first).name == "Owl"
    assert (
        "already goes by that name" in second.post(lobby.get_absolute_url(), {"name": "0WL"}).text
    )
    assert User.objects.filter(is_guest=True).count() == 1


def test_a_guest_cannot_take_a_neighbours_name_by_way_of_another_lobby(host):
    guest = GuestFactory()
    make_lobby(host, guest, GuestFactory(guest_name="Owl"))
    page = client_of(guest).post(make_lobby(host).get_absolute_url(), {"name": "Owl"})
    assert "already goes by that name" in page.text


def test_signing_up_keeps_a_guests_row_and_games(host):
    guest = GuestFactory()
    game, client = make_game([host, guest]), client_of(guest)
    link = client.get("/me").context["private_url"]
    client.post("/accounts/signup/", {"username": "newcomer", "password1": PASSWORD})
    user = get_user(client)
    assert (user.pk, user.is_guest, games_of(user)) == (guest.pk, False, {game})
    assert game.seats.get(number=1).name == "newcomer"
    assert client_of(None).post(link).status_code == 404


def test_signing_in_brings_games_seats_and_chat_but_never_a_second_side(host, member):
    guest = GuestFactory()
    lobby = make_lobby(host, guest)
    chat.say(lobby, guest, "key", "hello")
    brought, shared = hosting.start(lobby, host), make_game([member, guest])
    client = client_of(guest)
    client.post("/accounts/login/", {"login": "member", "password": PASSWORD})
    assert get_user(client) == member
    assert games_of(member) == {brought, shared}
    assert [seat.user for seat in shared.seats.all()] == [member, guest]
    assert [each.user for each in lobby.members.all()] == [host, member]
    assert chat.recent(lobby.pk, set())[0]["author"] == "member"
    assert act(brought, member, "resign")["status"] == "finished"


def test_a_removed_guest_stays_removed_after_signing_in(host, member):
    guest = GuestFactory()
    lobby = make_lobby(host)
    hosting.remove(lobby, host, membership.join(lobby, guest).pk)
    client = client_of(guest)
    client.post("/accounts/login/", {"login": "member", "password": PASSWORD})
    assert client.post(lobby.get_absolute_url()).status_code == 403


def test_a_private_link_brings_a_guest_to_another_browser(db):
    guest, other_browser = GuestFactory(), client_of(None)
    link = client_of(guest).get("/me").context["private_url"]
    other_browser.get(link)
    assert get_user(other_browser).is_anonymous
    assert other_browser.post(link[:-2]).status_code == 404
    other_browser.post(link)
    assert get_user(other_browser) == guest


def test_one_keyboard_asks_for_two_different_names(db):
    client = client_of(None)
    for second, cause in [("", "at least 2 names"), ("owl", "different name")]:
        assert cause in client.post("/keyboard/pwuca", AT_ONE_KEYBOARD | {"player2": second}).text
    assert (
        client.post("/keyboard/pwuca", AT_ONE_KEYBOARD).url == Game.objects.get().get_absolute_url()
    )


def test_an_operator_can_turn_guests_off(host, settings):
    lobby, earlier_guest = make_lobby(host), client_of(GuestFactory())
    settings.PWUCA_GUESTS = False
    for client in (client_of(None), earlier_guest):
        assert "/accounts/login/" in client.post(lobby.get_absolute_url(), {"name": "Owl"}).url
        assert "has no guests" in client.post("/keyboard/pwuca", AT_ONE_KEYBOARD).text
    assert (lobby.members.count(), Game.objects.count()) == (1, 0)
