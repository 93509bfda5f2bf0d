from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import blocks, limits
from accounts.guests import merge_guest
from accounts.inbox import pages
from accounts.leaving import delete_account, export
from accounts.models import User
from friends import friendships
from friends.models import Challenge, FriendLink, Privacy
from games.kinds.pwuca.models import PuzzleTry
from games.models import Game
from tests.support.factories import GuestFactory, act, client_of, make_game, make_lobby


def befriend(one, other):
    friendships.ask(one, other)
    friendships.ask(other, one)


def test_asking_accepting_and_parting(as_, host, member):
    assert [as_(host).post("/friends/member")["state"] for _ in range(2)] == ["asked", "asked"]
    assert (as_(host).states(), as_(member).states()) == ({"member": "asked"}, {"host": "asking"})
    assert [str(item) for item in member.notices.all()] == ["host would like to be your friend"]
    assert as_(member).post("/friends/HOST")["state"] == "friend"
    assert (as_(host).states(), as_(member).states()) == ({"member": "friend"}, {"host": "friend"})
    assert not member.notices.exists()
    as_(member).post("/friends/host/remove")
    assert as_(host).states() == as_(member).states() == {}
    assert as_(host).post("/friends/host") == "self"
    assert as_(host).post("/friends/nobody") == "unknown_person"


def test_a_guest_is_reached_only_by_their_link_or_after_meeting(as_, host, member):
    guest = GuestFactory()
    assert as_(host).post(f"/friends/{guest.name}") == "unknown_person"
    assert client_of(host).post(f"/friends/{guest.pk}/ask").status_code == 404
    client_of(host).post(as_(guest).get("/friends")["link"])
    assert as_(guest).states() == {"host": "asking"}

    client_of(None).post(as_(member).get("/friends")["link"], {"name": "Moth"})
    assert as_(member).states() == {"Moth": "asking"}
    client_of(member).post(f"/block/{User.objects.get(guest_name='Moth').pk}")
    assert as_(member).states() == {}


def test_a_block_ends_a_friendship_and_stays_private(as_, host, member):
    befriend(host, member)
    blocks.block(host, member)
    assert as_(host).states() == as_(member).states() == {}
    assert as_(member).post("/friends/host")["state"] == "asked"
    sent = as_(member).post("/challenges", to="host", game="pwuca")
    assert as_(member).get(f"/challenges/{sent['id']}")["status"] == "waiting"
    assert as_(host).states() == {}
    assert as_(host).get("/challenges")["items"] == list(host.notices.all()) == []
    assert as_(host).post("/friends/member") == "blocked"


def test_requests_are_limited_even_if_each_is_taken_back(as_, host, member, settings, monkeypatch):
    settings.PWUCA_RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "friend", (1, 10**9))
    as_(host).post("/friends/member")
    as_(host).post("/friends/member/remove")
    assert not member.notices.exists()
    assert as_(host).post("/friends/member") == "rate_limited"


def test_only_friends_who_allow_it_show_as_online(as_, host, member, outsider):
    befriend(host, member)
    friendships.ask(host, outsider)
    pages.stamp({member.pk: True, outsider.pk: True})
    make_game([member, outsider]).seats.update(seen_at=timezone.now())

    def seen():
        return [(each["online"], each["playing"]) for each in as_(host).get("/friends")["items"]]

    assert seen() == [(True, True), (False, False)]
    as_(member).post("/privacy", challengers="friends")
    chosen = as_(member).post("/privacy", shows_online=False)
    assert chosen == {"challengers": "friends", "shows_online": False}
    assert seen() == [(False, False), (False, False)]


def test_records_against_friends_and_recent_opponents(as_, host, member, outsider):
    befriend(host, member)
    for other, loser in [(member, member), (member, member), (member, host), (outsider, host)]:
        act(make_game([host, other]), loser, "resign")
    listed = as_(host).get("/friends")
    assert [(each["name"], each["record"]) for each in listed["items"] + listed["recent"]] == [
        ("member", {"ahead": 2, "level": 0, "behind": 1}),
        ("outsider", {"ahead": 0, "level": 0, "behind": 1}),
    ]


@pytest.mark.parametrize("are_pupils", [False, True])
def test_two_hundred_friends_cost_the_queries_of_two(host, are_pupils):
    as_pupil = {"is_guest": True, "classroom": host.classrooms.create()} if are_pupils else {}
    lobby, client = make_lobby(host), client_of(host)
    paths = ["/api/v1/friends", "/friends", "/", lobby.get_absolute_url(), "/challenges/new"]

    def cost_with(numbers):
        users = User.objects.bulk_create(
            User(username=f"friend{n:03}x", **as_pupil) for n in numbers
        )
        pairs = [pair for user in users for pair in ((host, user), (user, host))]
        FriendLink.objects.bulk_create(FriendLink(user=one, other=other) for one, other in pairs)
        client.get("/friends")
        pages.stamp({user.pk: True for user in users})
        with CaptureQueriesContext(connection) as queries:
            assert all(client.get(path).status_code == 200 for path in paths)
        return len(queries)

    assert cost_with(range(2)) == cost_with(range(2, 200))
    assert client.get("/friends").text.count("data-contact=") == 200


def test_inviting_a_friend_into_a_lobby(as_, host, member, outsider):
    lobby = make_lobby(host, member)
    assert as_(member).post("/friends/outsider/invite", lobby=lobby.code) == "not_friends"
    befriend(member, outsider)
    assert as_(outsider).post("/friends/member/invite", lobby=lobby.code) == "not_a_member"
    invitations = outsider.notices.filter(kind="invitation")
    blocks.block(host, outsider)
    assert as_(member).post("/friends/outsider/invite", lobby=lobby.code) == {}
    assert not invitations.exists()
    blocks.unblock(host, outsider.pk)
    for _again in range(2):
        as_(member).post("/friends/outsider/invite", lobby=lobby.code)
    assert invitations.get().link == lobby.get_absolute_url()


def test_friends_dailies_show_only_once_you_have_finished_the_same(as_, host, member, outsider):
    befriend(host, member)

    def begin(user, language="en"):
        answer = client_of(user).post("/fiveletters/daily", {"language": language})
        return Game.objects.get(pk=answer.url.rpartition("/")[2])

    for user in (member, outsider):
        game = begin(user)
        act(game, user, "guess", word=game.material["answer"])
    own = begin(host)
    assert as_(host).get("/today")["items"] == []
    act(begin(host, "de"), host, "resign")
    assert "member" not in str(as_(host).get("/today"))
    assert "1 try" not in client_of(host).get("/").text
    act(own, host, "resign")
    shown = {each["title"]: each["results"] for each in as_(host).get("/today")["items"]}
    assert shown["Daily word: English"] == [
        {"name": "member", "tries": 1},
        {"name": "host", "tries": None},
    ]
    assert "1 try" in client_of(host).get("/").text


def test_a_daily_that_can_be_tried_again_counts_tries_to_the_first_success(as_, host, member):
    befriend(host, member)
    day = timezone.localdate()
    for user, is_solved in [(member, False), (member, True), (member, False), (host, None)]:
        game = make_game([user], "fiveletters")
        PuzzleTry.objects.create(user=user, game=game, day=day, is_solved=is_solved)
    assert as_(host).get("/today")["items"] == []
    host.puzzle_tries.update(is_solved=True)
    assert [each["tries"] for each in as_(host).get("/today")["items"][0]["results"]] == [1, 2]
    assert as_(host).get(f"/today?day={day - timedelta(days=1)}")["items"] == []


@pytest.mark.parametrize("is_blocked", [False, True])
def test_it_all_follows_a_guest_is_exported_and_is_erased(as_, host, member, outsider, is_blocked):
    guest = GuestFactory()
    for other in (host, member, outsider):
        befriend(guest, other)
    befriend(host, member)
    as_(guest).post("/privacy", shows_online=False)
    for to in ("host", "member"):
        as_(guest).post("/challenges", to=to, game="pwuca")
    if is_blocked:
        blocks.block(outsider, host)
    merge_guest(guest, host)
    assert as_(outsider).states() == ({} if is_blocked else {"host": "friend"})
    data = export(host)
    assert [each["name"] for each in data["friends"]] == ["member", "outsider"][: 2 - is_blocked]
    assert [(each["by"], each["to"]) for each in data["challenges"]] == [("host", "member")]
    assert data["privacy"]["shows_online"] is False
    delete_account(host)
    assert not any(model.objects.exists() for model in (FriendLink, Challenge, Privacy))
    assert not member.notices.exists()
