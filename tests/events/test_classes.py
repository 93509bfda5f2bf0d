from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import limits
from accounts.guests import private_key
from accounts.leaving import delete_account, export
from accounts.models import Classroom, User
from events import classes, entering
from events.models import Event
from friends import challenges
from friends.access import personal_path
from games.kinds import KINDS
from lobbies import hosting, membership, upkeep
from pwuca_core.refusals import Refusal
from pwuca_site.pruning import prune
from tests.support.events import make_event
from tests.support.factories import client_of, make_game, make_lobby
from tests.support.server import PASSWORD


@pytest.fixture
def owls(host):
    return classes.create(host, "Owls", "Ana\nBen\nCy")


@pytest.fixture
def ana(owls):
    return owls.pupils.get(guest_name="Ana")


def signed_in(client):
    return client.get("/").wsgi_request.user


def api(user, path, **body):
    return client_of(user).post(f"/api/v1{path}", body, content_type="application/json")


def test_a_roster_can_be_pasted_again_and_names_its_doubts(host, owls):
    assert classes.add_pupils(owls, host, "ana\nBen\nDee") == ["ana", "Ben"]
    for pasted, cause in [
        ("Eve\neve", "Two pupils are called Eve"),
        ("Eve\n" + "x" * 41, "too long"),
        ("\n".join(f"P{number}" for number in range(97)), "would make it 101"),
    ]:
        with pytest.raises(Refusal, match=cause):
            classes.add_pupils(owls, host, pasted)
    assert owls.pupils.count() == 4


def test_a_card_signs_in_until_it_is_replaced(host, owls, ana, settings):
    settings.PWUCA_GUESTS = False
    client, old = client_of(None), ana.card.printed_code
    assert old in client_of(host).get(f"/classes/{owls.pk}/cards").text
    assert "Carry on as Ana" in client.get(f"/card/{ana.card.code}").text
    assert signed_in(client).is_anonymous
    client.post("/card?next=//elsewhere.test", {"code": f" {old.lower()} "})
    assert signed_in(client) == ana
    classes.replace_card(owls, host, ana.pk)
    assert signed_in(client).is_anonymous
    assert "No card has that code" in client.post("/card", {"code": old}).text


def test_only_wrong_codes_are_limited(ana, settings, monkeypatch):
    settings.PWUCA_RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "wrong_card", (3, 10**9))
    assert all(classes.holder_of(ana.card.code, "10.0.0.1") for _pupil in range(50))
    for _guess in range(3):
        with pytest.raises(Refusal, match="No card"):
            classes.holder_of("BBBBBBBBBB", "10.0.0.1")
    with pytest.raises(Refusal, match="too many"):
        classes.holder_of(ana.card.code, "10.0.0.1")


def test_a_pupil_stays_a_pupil_whoever_uses_that_computer_next(host, ana):
    make_game([ana], "wheel")
    client_of(ana).post("/accounts/login/", {"login": "host", "password": PASSWORD})
    client_of(ana).post("/accounts/signup/", {"username": "ana_too", "password1": PASSWORD})
    lobby = make_lobby(host)
    client_of(ana).post(lobby.get_absolute_url(), {"name": "Someone else"})
    User.objects.filter(pk=ana.pk).update(date_joined=timezone.now() - timedelta(days=999))
    prune()
    ana.refresh_from_db()
    assert (ana.name, ana.is_active, ana.is_guest, ana.seats.count()) == ("Ana", True, True, 1)
    assert client_of(None).get(f"/guest/{private_key(ana)}").status_code == 404
    assert export(ana)["class"] == "Owls" and ana.card.code not in str(export(ana))


def test_nobody_outside_the_class_reaches_a_pupil(host, ana, outsider):
    make_lobby(host, ana, outsider)
    dare = challenges.make(ana, None, KINDS["pwuca"], {}, hosting.Setup())
    assert {
        api(outsider, "/friends/Ana").status_code,
        api(outsider, "/challenges", to="Ana", game="pwuca").status_code,
        api(outsider, f"/challenges/{dare.pk}/accept").status_code,
        client_of(outsider).get(personal_path(ana)).status_code,
        client_of(outsider).get("/players/Ana").status_code,
        client_of(outsider).get(f"/challenges/new?to={ana.pk}").status_code,
    } == {404}
    assert api(ana, "/friends/Ben").status_code == api(host, "/friends/Ana").status_code == 200


def test_a_pupil_reaches_nobody_outside_the_class(host, ana, outsider):
    dare = challenges.make(outsider, None, KINDS["pwuca"], {}, hosting.Setup())
    assert api(ana, f"/challenges/{dare.pk}/accept").status_code == 404
    assert {
        api(ana, "/friends/outsider").status_code,
        api(ana, "/challenges", to="outsider", game="pwuca").status_code,
        api(ana, "/queue", game="pwuca").status_code,
        api(ana, f"/lobbies/{make_lobby(host, is_public=True).code}/join").status_code,
        api(ana, f"/lobbies/{make_lobby(outsider).code}/join").status_code,
        api(ana, f"/events/{make_event(host, is_public=True)[0].code}/join").status_code,
        api(ana, f"/events/{make_event(outsider)[0].code}/join").status_code,
    } == {403}
    with pytest.raises(Refusal, match="cannot be public"):
        hosting.amend(make_lobby(host, ana), host, None, {}, is_public=True)


def test_a_class_is_given_a_lobby_or_a_tournament_in_one_step(host, owls, ana, outsider):
    lobby = classes.open_lobby(owls, host, KINDS["wheel"], {}, hosting.Setup())
    event, _users = make_event(host, classroom=owls)
    assert event.entrants.count() == 3 and lobby.members.get().sits_out
    front = client_of(ana).get("/").text
    assert lobby.code in front and event.code in front
    for path in (lobby.get_absolute_url(), f"/l/{lobby.code}/screen", event.get_absolute_url()):
        assert client_of(outsider).get(path).status_code == 403
        assert "/card?next=" in client_of(None).get(path).text
    lobby.refresh_from_db()
    for join, place in ((membership.join, lobby), (entering.join, event)):
        with pytest.raises(Refusal, match="one class only"):
            join(place, outsider)


def test_a_second_teacher_keeps_the_class_when_the_first_goes(host, member, owls):
    event, _users = make_event(host, classroom=owls)
    classes.add_teacher(owls, host, "Member")
    with pytest.raises(Refusal, match="first teacher"):
        classes.remove_teacher(owls, member, host.pk)
    delete_account(host)
    assert api(member, f"/events/{event.code}/start").status_code == 200
    delete_account(member)
    assert not (User.objects.exists() or Classroom.objects.exists() or Event.objects.exists())


def test_deleting_a_class_erases_its_pupils(host, owls, ana):
    game = make_game([ana], "wheel")
    lobby = classes.open_lobby(owls, host, KINDS["wheel"], {}, hosting.Setup())
    client = client_of(ana)
    client_of(host).post(f"/classes/{owls.pk}/do/erase")
    lobby.refresh_from_db()
    assert list(User.objects.all()) == [host] and lobby.closed_at
    assert game.seats.get().name == "Deleted player" and signed_in(client).is_anonymous


def test_a_pupil_never_stands_in_for_the_teacher(host, owls, ana):
    lobby = classes.open_lobby(owls, host, KINDS["wheel"], {}, hosting.Setup())
    membership.join(lobby, ana)
    lobby.members.filter(user=host).update(seen_at=timezone.now() - timedelta(hours=1))
    lobby.refresh_from_db()
    upkeep.review_stand_in(lobby)
    lobby.refresh_from_db()
    assert lobby.stand_in is None
    membership.leave(lobby, host)
    lobby.refresh_from_db()
    assert lobby.stand_in is None and "playing now" not in client_of(ana).get("/").text


def test_pupils_are_led_to_their_teachers_latest_lobby(host, owls, ana):
    lobbies = [classes.open_lobby(owls, host, KINDS["wheel"], {}, hosting.Setup()) for _ in "ab"]
    assert list(client_of(ana).get("/").context["class_lobbies"]) == lobbies[1:]


def test_a_teacher_who_is_removed_loses_sight_of_the_class(host, member, owls, ana):
    classes.add_teacher(owls, host, "Member")
    lobby = classes.open_lobby(owls, host, KINDS["wheel"], {}, hosting.Setup())
    event, _users = make_event(host, [member], classroom=owls)
    membership.join(lobby, member)
    assert api(ana, "/friends/member").status_code == api(member, "/friends/Ana").status_code == 200
    classes.remove_teacher(owls, host, member.pk)
    assert not event.entrants.filter(user=member) and not lobby.members.active().filter(user=member)
    assert [client_of(each).get("/api/v1/friends").json()["items"] for each in (ana, member)] == [
        [],
        [],
    ]
