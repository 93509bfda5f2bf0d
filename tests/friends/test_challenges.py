from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from accounts import blocks
from accounts.guests import merge_guest
from accounts.leaving import delete_account
from accounts.models import User
from friends import challenges, friendships
from friends.models import Challenge
from games.kinds import KINDS
from games.models import Game
from lobbies.hosting import Setup
from tests.accounts.test_locks import each_meeting, fresh
from tests.support.factories import GuestFactory, UserFactory, client_of


def test_accepting_starts_one_game_on_the_terms_given(as_, host, member, outsider):
    terms = {"to": "member", "game": "pwuca", "rated": True, "turn_seconds": 30}
    first = as_(host).post("/challenges", to="member", game="wheel")["id"]
    [made] = {as_(host).post("/challenges", **terms)["id"] for _again in range(2)}
    assert [each["id"] for each in as_(member).get("/challenges")["items"]] == [made]
    assert [str(item) for item in member.notices.all()] == ["host challenges you to PWUCA"]
    assert as_(member).post(f"/challenges/{first}/accept") == "challenge_withdrawn"
    assert as_(outsider).post(f"/challenges/{made}/accept") == "unknown_challenge"
    assert as_(host).post(f"/challenges/{made}/accept") == "own_challenge"

    answers = [as_(member).post(f"/challenges/{made}/accept") for _again in range(2)]
    game = Game.objects.get()
    assert answers == [{"game_id": game.pk}] * 2
    assert (game.turn_seconds, game.is_rated, game.is_public) == (30, True, False)
    assert not member.notices.filter(kind="challenge").exists()
    assert host.notices.get(kind="match").link == game.get_absolute_url()
    assert as_(host).post(f"/challenges/{made}/withdraw") == "challenge_accepted"
    assert as_(member).post(f"/challenges/{made}/decline") == "challenge_accepted"
    assert as_(outsider).get(f"/challenges/{made}")["game_id"] is None


@pytest.mark.parametrize(
    ("since", "status"),
    [
        ("withdraw", "withdrawn"),
        ("decline", "declined"),
        ("expire", "expired"),
        ("blocks", "withdrawn"),
        ("is blocked", "withdrawn"),
        ("is suspended", "withdrawn"),
    ],
)
def test_a_challenge_that_no_longer_stands_starts_nothing(as_, host, member, since, status):
    made = as_(host).post("/challenges", to="member", game="pwuca")["id"]
    match since:
        case "withdraw" | "decline":
            who = as_(host if since == "withdraw" else member)
            assert [who.post(f"/challenges/{made}/{since}") for _again in range(2)] == [{}, {}]
        case "expire":
            Challenge.objects.update(expires_at=timezone.now())
        case "blocks":
            blocks.block(host, member)
        case "is blocked":
            blocks.block(member, host)
        case "is suspended":
            host.suspended_until = timezone.now() + timedelta(hours=1)
            host.save()
    assert as_(member).post(f"/challenges/{made}/accept") == f"challenge_{status}"
    assert challenges.why_closed(status) in client_of(member).post(f"/challenges/{made}").text
    assert as_(member).get("/challenges")["items"] == []
    assert not Game.objects.exists()
    challenges.tidy()
    assert since == "is suspended" or not member.notices.exists()


def test_who_may_challenge_and_at_what(as_, host, member):
    def answer(user=host, **terms):
        made = as_(user).post("/challenges", **{"to": "member", "game": "pwuca"} | terms)
        return made if isinstance(made, str) else "made"

    assert answer(game="codewords") == "player_count"
    assert answer(options={"nothing": 1}) != "made"
    assert answer(GuestFactory(), rated=True) == "account_needed"
    as_(member).post("/privacy", challengers="friends")
    friendships.ask(host, member)
    assert answer() == "no_challenges"
    friendships.ask(member, host)
    assert answer() == "made"
    as_(member).post("/privacy", challengers="nobody")
    assert answer() == "no_challenges"


def test_an_open_challenge_is_for_the_first_who_may_take_it(as_, host, member, outsider):
    made = as_(host).post("/challenges", game="crossword", rated=True)["id"]
    blocks.block(host, outsider)
    assert as_(outsider).post(f"/challenges/{made}/accept") == "challenge_withdrawn"
    assert as_(GuestFactory()).post(f"/challenges/{made}/accept") == "account_needed"
    assert as_(member).post(f"/challenges/{made}/decline") == "not_yours"
    assert as_(member).post(f"/challenges/{made}/withdraw") == "not_yours"
    assert as_(member).post(f"/challenges/{made}/accept") == {"game_id": Game.objects.get().pk}
    assert as_(UserFactory()).post(f"/challenges/{made}/accept") == "challenge_accepted"


def test_the_last_settings_are_preselected(as_, host):
    as_(host).post("/challenges", game="fiveletters", options={"language": "de"}, turn_seconds=45)
    page = client_of(host).get("/challenges/new").text
    assert 'value="de" selected' in page and 'value="45" selected' in page


def challenged():
    guest, one, other, account = GuestFactory(), *UserFactory.create_batch(3)
    made = challenges.make(guest, None, KINDS["pwuca"], {}, Setup()).pk
    return SimpleNamespace(**locals())


MEETS_ACCEPTING = {
    "again": lambda w: challenges.accept(w.made, w.one),
    "another": lambda w: challenges.accept(w.made, w.other),
    "withdraw": lambda w: challenges.withdraw(w.made, w.guest),
    "merge": lambda w: merge_guest(fresh(w.guest), fresh(w.account)),
    "delete": lambda w: delete_account(fresh(w.guest)),
}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", MEETS_ACCEPTING)
def test_accepting_meets(name):
    for w in each_meeting(challenged, MEETS_ACCEPTING["again"], MEETS_ACCEPTING[name]):
        games = Game.objects.filter(seats__user__in=[w.one, w.other])
        if name == "delete":
            assert not User.objects.filter(pk=w.guest.pk).exists()
            assert not games.playing().exists()
            continue
        challenge = Challenge.objects.get(pk=w.made)
        assert list(games) == ([challenge.game] if challenge.status == "accepted" else [])
        assert challenge.status == "accepted" or name == "withdraw"
        if name == "merge":
            assert {seat.user for seat in challenge.game.seats.all()} == {w.one, w.account}
