"""No action lets a moderator judge their own case."""

import pytest

from accounts.models import User
from dictionary import appeals
from dictionary.models import Ruling
from events.models import Event
from games.models import Game
from lobbies import chat, hosting
from lobbies.models import Lobby, Message
from moderation.actions import ACTIONS, Order, perform
from moderation.admin.base import admin_url
from moderation.models import AuditEntry, Report
from pwuca_core.refusals import Refusal
from tests.support.events import make_event
from tests.support.factories import act, client_of, make_game, make_lobby, make_moderator

OWN_CASE = "Ask another moderator|on yourself"


@pytest.fixture
def moderator(db):
    return make_moderator()


def said(lobby, user):
    chat.say(lobby, user, "key", "hello")
    return lobby.messages.get(author=user)


def report(**fields):
    return Report.objects.create(about="person", complaint="Look", text="", **fields)


@pytest.mark.parametrize("name", ACTIONS)
def test_every_action_refuses_a_moderators_own_case(name, moderator, host, member, outsider):
    lobby = make_lobby(host, moderator, is_rated=True)
    game = hosting.start(lobby, host)
    over = make_game([moderator, member], is_rated=True)
    act(over, moderator, "resign")
    own_reports = [
        report(person=moderator),
        report(person=host),
        report(game=over),
        report(person=outsider, reporter=moderator),
    ]
    elsewhere = make_lobby(member, outsider)
    # An action on a new sort of thing fails here until it has its own cases.
    own, others = {
        User: ([moderator, host], outsider),
        Message: ([said(lobby, moderator), said(lobby, host)], said(elsewhere, outsider)),
        Lobby: ([lobby, make_lobby(moderator)], elsewhere),
        Game: ([game, over], make_game([member, outsider])),
        Event: (
            [make_event(moderator)[0], make_event(host, [moderator])[0]],
            make_event(member)[0],
        ),
        Report: (own_reports, report(person=outsider)),
    }[ACTIONS[name].model]
    for target, closing in [*((each, None) for each in own), *((others, r) for r in own_reports)]:
        with pytest.raises(Refusal, match=OWN_CASE):
            perform(moderator, name, target, Order("Because"), closing)
    game.refresh_from_db()
    assert game.is_playing and not AuditEntry.objects.exists()
    assert not Report.objects.filter(is_open=False).exists()


@pytest.mark.parametrize("name", [name for name in ACTIONS if ACTIONS[name].model is User])
def test_a_superuser_cannot_act_on_their_own_account(db, name):
    root = make_moderator(is_superuser=True)
    with pytest.raises(Refusal, match="on yourself"):
        perform(root, name, root, Order("Because"))


def test_a_past_opponent_can_be_judged(moderator, host):
    act(make_game([moderator, host]), host, "resign")
    perform(moderator, "ban", host, Order("Because"))
    assert host.is_banned


def test_a_moderator_does_not_rule_on_a_word_that_they_appealed(moderator):
    appeals.appeal(moderator, "yeet", True, "")
    client, chosen = client_of(moderator), moderator.appeals.get().pk
    order = {"action": "allow", "_selected_action": chosen}
    pages = [
        client.post("/admin/dictionary/appeal/", order, follow=True),
        client.post("/admin/dictionary/ruling/add/", {"word": "yeet", "is_allowed": "on"}),
    ]
    assert not Ruling.objects.exists()
    ruling = appeals.rule(make_moderator(), "yeet", False)
    pages.append(client.post(admin_url(ruling).replace("change", "delete"), {"post": "yes"}))
    assert ["Ask another moderator" in page.text for page in pages] == [True] * 3
    assert not Ruling.objects.get().is_allowed
