"""One act changes everything that shows it."""

import pytest

from accounts.guests import merge_guest
from accounts.leaving import delete_account
from dictionary import appeals
from dictionary.models import Ruling
from lobbies import chat, hosting
from moderation.actions import Order, perform
from moderation.admin.base import admin_url
from moderation.models import AuditEntry, Report
from tests.support.factories import (
    GuestFactory,
    act,
    client_of,
    make_game,
    make_lobby,
    make_moderator,
)
from tests.support.migrating import run_step


@pytest.fixture
def moderator(db):
    return make_moderator()


def notices(user):
    return [str(notice) for notice in user.notices.all()]


def test_an_appeal_and_its_author_follow_the_ruling(moderator, host):
    appeals.appeal(host, "yeet", True, "")
    client = client_of(moderator)

    def decide(action):
        order = {"action": action, "_selected_action": host.appeals.get().pk}
        page = client.post("/admin/dictionary/appeal/", order, follow=True).text
        return "1 word decided" in page, host.appeals.get().status, notices(host)

    counts = ["Your appeal was heard: YEET now counts as a word."]
    assert decide("allow") == (True, "allowed", counts)
    assert decide("allow") == decide("dismiss") == (False, "allowed", counts)
    assert 'value="dismiss"' not in client.get(admin_url(host.appeals.get())).text
    denied = ["Your appeal was heard: YEET does not count as a word."]
    assert decide("deny") == (True, "denied", denied)
    client.post(admin_url(Ruling.objects.get()).replace("change", "delete"), {"post": "yes"})
    assert host.appeals.get().status == "dismissed" and not Ruling.objects.exists()
    assert notices(host) == ["The ruling on YEET was withdrawn, so the word lists decide again."]
    logged = AuditEntry.objects.order_by("pk").values_list("action", flat=True)
    assert list(logged) == ["allow word", "deny word", "withdraw ruling"]


def test_a_mute_is_told_once_and_not_after_it_is_lifted(moderator, host):
    for reason in ("First", "Second"):
        perform(moderator, "mute", host, Order(reason))
    assert [text.split()[-1] for text in notices(host)] == ["Second"]
    perform(moderator, "lift", host, Order("Sorry"))
    assert notices(host) == ["A moderator has lifted your restrictions: Sorry"]


def test_a_report_sent_again_joins_the_first(moderator, host, member):
    lobby = make_lobby(host, member)

    def send(complaint):
        client_of(host).post(f"/report/person/{member.pk}", {"complaint": complaint})
        return list(Report.objects.order_by("pk").values_list("complaint", "is_open"))

    chat.say(lobby, member, "a", "boo")
    assert send("Rude") == send("Rude") == [("Rude", True)]
    chat.say(lobby, member, "b", "hiss")
    assert send("Again") == [("Rude · Again", True)]
    assert Report.objects.get().chat == [["member", "boo"], ["member", "hiss"]]
    perform(moderator, "warn", member, Order("Be kind"), Report.objects.get())
    assert send("Again") == [("Rude · Again", False)]
    chat.say(lobby, member, "c", "boo again")
    assert send("Again") == [("Rude · Again", False), ("Again", True)]


def test_closing_a_report_closes_its_stored_copies(moderator, host, member):
    first, _copy, other = (
        Report.objects.create(about="person", reporter=host, person=member, complaint=complaint)
        for complaint in ("Rude", "Rude", "Cheats")
    )
    perform(moderator, "dismiss", first, Order("No"))
    assert list(Report.objects.filter(is_open=True)) == [other]


@pytest.mark.parametrize("is_from_the_release", [False, True])
def test_a_deleted_accounts_chat_leaves_reports(
    moderator, host, member, outsider, is_from_the_release
):
    guest = GuestFactory()
    lobby = make_lobby(host, member, guest)
    game = hosting.start(lobby, host)
    chat.say(lobby, guest, "a", "I live in Leeds")
    chat.say(lobby, host, "b", "boo")
    boo, leeds = lobby.messages.order_by("-pk")
    for path in [
        f"message/{boo.pk}",
        f"lobby/{lobby.code}",
        f"game/{game.pk}",
        f"message/{leeds.pk}",
    ]:
        client_of(member).post(f"/report/{path}", {"complaint": "Look"})
    merge_guest(guest, outsider)
    if is_from_the_release:
        Report.objects.update(chat_authors=[])
    delete_account(outsider)
    if is_from_the_release:
        run_step("moderation", "0003_chat_authors", "find_authors")

    *others, about_them = Report.objects.order_by("pk")
    assert [report.lines for report in others] == [[(["host", "boo"], host.pk)]] * 3
    assert [text for _name, text in about_them.chat] == ["I live in Leeds"]
    perform(moderator, "warn", host, Order("Be kind"), about_them)
    assert "Leeds" not in str(list(Report.objects.values()))


def test_a_rated_game_stays_rated_when_one_of_three_deletes_their_account(host, member, outsider):
    game = make_game([host, member, outsider], is_rated=True)
    delete_account(outsider)
    assert act(game, member, "resign")["rated"]
    assert [user.ratings.get().games for user in (host, member)] == [1, 1]
    assert host.ratings.get().points > 1500
