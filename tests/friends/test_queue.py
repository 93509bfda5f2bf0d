import random
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts import leaving
from accounts.guests import merge_guest
from accounts.models import Block, User
from friends.models import Place
from friends.queue import matching, places
from friends.queue.pairing import Waiter, tables
from games.kinds import KINDS
from games.models import Game, Rating
from tests.accounts.test_locks import each_meeting
from tests.support.factories import GuestFactory, UserFactory, act, client_of

pytestmark = pytest.mark.django_db


def queue(user, game="pwuca"):
    return client_of(user).post("/api/v1/queue", {"game": game}, "application/json").json()


def ask(user):
    return client_of(user).get("/api/v1/queue").json()


def count_down():
    matching.tick()
    Place.objects.update(starts_at=F("starts_at") - matching.COUNTDOWN)
    matching.tick()


def seated():
    return sorted(sorted(game.seats.values_list("user", flat=True)) for game in Game.objects.all())


def test_near_ratings_meet_and_a_long_wait_widens_the_gap():
    waiters = [Waiter(*each, 1) for each in [(1, 1000), (2, 2000), (3, 1100), (4, 1950)]]
    assert list(tables(waiters, 2, 4, [])) == [[1, 3], [2, 4]]
    assert list(tables(waiters[:2], 2, 4, [])) == []
    assert list(tables([Waiter(1, 1000, 16), *waiters[1::2]], 2, 4, [])) == [[1, 4]]


@pytest.mark.parametrize("seed", range(20))
def test_no_table_is_the_wrong_size_shares_a_player_or_seats_a_block(seed):
    rng = random.Random(seed)
    waiters = [Waiter(each, rng.randint(900, 2100), rng.uniform(0, 20)) for each in range(40)]
    blocks = [tuple(rng.sample(range(40), 2)) for _ in range(150)]
    found = list(tables(waiters, 4, 8, blocks))
    assert found and all(4 <= len(table) <= 8 for table in found)
    assert sum(map(len, found)) == len({each for table in found for each in table})
    assert not any(one in table and other in table for table in found for one, other in blocks)


@pytest.mark.parametrize("slug", KINDS)
def test_a_countdown_starts_one_game_when_there_are_enough(slug):
    users = [UserFactory() for _ in range(matching.fewest_players(KINDS[slug]))]
    for user in users[1:]:
        queue(user, slug)
    count_down()
    assert (ask(users[1])["starts_in"], seated()) == (None, [])

    assert [queue(users[0], slug)["waiting"] for _twice in range(2)] == [len(users)] * 2
    matching.tick()
    counting = ask(users[0])
    assert counting["game_id"] is None and 0 <= counting["starts_in"] <= 5
    count_down()
    count_down()
    game = Game.objects.get()
    assert (game.kind, game.is_rated, game.turn_seconds) == (slug, True, 90)
    assert {ask(user)["game_id"] for user in users} == {game.pk}
    assert queue(users[0], slug)["game_id"] == game.pk
    assert client_of(users[0]).post("/api/v1/queue/leave").json()["game_id"] == game.pk


def test_a_visitor_waits_as_a_guest_and_can_wait_again_after_the_game(host):
    browser = client_of(None)
    assert "While you wait" in browser.post("/quick/pwuca", follow=True).text
    browser.post("/quick/pwuca", {"name": "Moth"})
    queue(host)
    count_down()
    game = Game.objects.get()
    assert ({seat.name for seat in game.seats.all()}, game.is_rated) == ({"Moth", "host"}, False)
    assert host.notices.get(kind="match").link == game.get_absolute_url()
    act(game, host, "resign")
    assert queue(host)["game_id"] is None


def test_the_stored_rating_decides_who_meets():
    users = [UserFactory() for _ in range(4)]
    for user, mu in zip(users, [10, 40, 11, 39], strict=True):
        Rating.objects.create(user=user, kind="pwuca", mu=mu)
        queue(user)
    count_down()
    assert seated() == [[user.pk for user in users[start::2]] for start in (0, 1)]


@pytest.mark.parametrize(
    "mishap",
    [
        lambda one, other: client_of(one).post("/api/v1/queue/leave"),
        lambda one, other: queue(one, "wheel"),
        lambda one, other: Block.objects.create(blocker=other, blocked=one),
        lambda one, other: User.objects.filter(pk=one.pk).update(is_banned=True),
        lambda one, other: leaving.delete_account(one),
    ],
    ids=["leaves", "changes game", "is blocked", "is banned", "is deleted"],
)
def test_the_countdown_stops_if_one_of_two(mishap, host, member):
    queue(host), queue(member)
    matching.tick()
    mishap(host, member)
    count_down()
    assert (seated(), ask(member)["starts_in"]) == ([], None)


def test_a_sleeping_phone_is_passed_over_until_it_asks_again(host, member):
    queue(host), queue(member)
    asleep = Place.objects.filter(user=host)
    asleep.update(asked_at=timezone.now() - timedelta(seconds=16))
    count_down()
    assert (seated(), ask(member)["waiting"]) == ([], 1)
    assert ask(host)["waiting"] == 2
    asleep.update(asked_at=timezone.now() - timedelta(minutes=6))
    assert ask(host)["game"] is None
    places.forget_old()
    assert Place.objects.get().user == member


def test_a_place_follows_a_guest_into_an_account_and_its_download(host):
    guest = GuestFactory()
    queue(host, "wheel"), queue(guest)
    merge_guest(guest, host)
    assert ask(host)["game"] == "pwuca"
    [place] = client_of(host).get("/me/data.json").json()["queue"]
    assert place["kind"] == "pwuca"


@pytest.mark.django_db(transaction=True)
def test_two_servers_that_tick_together_start_one_game():
    def counted_down():
        users = [UserFactory(), UserFactory()]
        for user in users:
            queue(user)
        Place.objects.filter(game=None).update(starts_at=timezone.now())
        return users

    def tick(_users):
        matching.tick()

    for users in each_meeting(counted_down, tick, tick):
        [game] = Game.objects.filter(seats__user__in=users).distinct()
        assert [place.game for place in Place.objects.filter(user__in=users)] == [game, game]
