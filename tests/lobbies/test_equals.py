from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import blocks
from games.kinds import KINDS
from games.play import interventions
from lobbies import equals, hosting, membership, upkeep
from pwuca_core.refusals import Refusal
from tests.support.factories import GuestFactory, client_of

pytestmark = pytest.mark.django_db


def played(*users, game="pwuca"):
    lobby = equals.open_and_start(users, KINDS[game], {}, hosting.Setup())
    interventions.abort(lobby.game_id, "host")
    lobby.refresh_from_db()
    return lobby


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_guests_can_be_equals_in_every_game(kind):
    guests = GuestFactory.create_batch(max(2, kind.rules.min_seats))
    lobby = equals.open_and_start(guests, kind, {}, hosting.Setup())
    assert {seat.user for seat in lobby.game.seats.all()} == set(guests)
    assert lobby.game.waiting_on


def test_nobody_has_a_hosts_powers_even_when_the_other_is_away(host, member, outsider):
    lobby = equals.open_and_start([host, member], KINDS["pwuca"], {}, hosting.Setup())
    other = lobby.members.get(user=member)
    lobby.members.filter(user=member).update(seen_at=timezone.now() - timedelta(hours=1))
    upkeep.appoint_stand_ins()
    upkeep.review_stand_in(lobby)
    for name in ["remove", "pause", "end-game", "unlock", "sit-out", "bot-seat", "start"]:
        answer = client_of(host).post(f"/l/{lobby.code}/do/{name}", {"member": other.pk})
        assert answer.status_code == 403, name
    with pytest.raises(Refusal):
        membership.join(lobby, outsider)


def test_a_rematch_starts_once_when_both_want_it(host, member):
    lobby = played(host, member)
    assert equals.offer_rematch(lobby, member) is equals.offer_rematch(lobby, member) is None
    assert str(host.notices.get(kind="challenge")) == "member offers you a rematch"
    assert "Ready for a rematch: member" in client_of(host).get(f"/l/{lobby.code}").text
    answers = [client_of(host).post(f"/api/v1/lobbies/{lobby.code}/rematch") for _ in range(2)]
    assert answers[0].json()["game_id"] == answers[1].json()["game_id"] != lobby.game_id
    assert lobby.played.count() == 2
    assert not host.notices.filter(kind="challenge").exists()
    assert not lobby.members.exclude(offered_at=None).exists()


@pytest.mark.parametrize("since", ["withdrawn", "declined", "lapsed", "blocked", "banned"])
def test_an_offer_that_no_longer_stands_starts_nothing(host, member, since):
    lobby = played(host, member)
    equals.offer_rematch(lobby, host)
    match since:
        case "withdrawn" | "declined":
            equals.call_off_rematch(lobby, host if since == "withdrawn" else member)
        case "lapsed":
            lobby.members.filter(user=host).update(offered_at=timezone.now() - equals.OFFER_LASTS)
        case "blocked":
            blocks.block(host, member)
        case "banned":
            host.is_banned = True
            host.save()
    assert equals.offer_rematch(lobby, member) is None


def test_a_third_who_has_gone_holds_nobody_up(host, member, outsider):
    lobby = played(host, member, outsider)
    assert equals.offer_rematch(lobby, host) is equals.offer_rematch(lobby, member) is None
    lobby.members.filter(user=outsider).update(seen_at=timezone.now() - timedelta(minutes=1))
    assert {seat.user for seat in equals.offer_rematch(lobby, member).seats.all()} == {host, member}
